// Who stands where: on the podium, and in a table that has room for only some.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "client/scene/scene.hpp"

namespace fracas::screens {

// From 1. Equal scores share a place, but a sole winner is first whatever their score.
[[nodiscard]] std::size_t placing(const Match& match, std::span<const Standing> standings,
                                  const Standing& standing);

struct Medallist {
  const Standing* standing = nullptr;
  std::size_t place = 0;  // from 1
  bool has_won = false;
};

// Up to three, best first: of the winning team if there is one.
[[nodiscard]] std::vector<Medallist> podium_of(const Match& match,
                                               std::span<const Standing> standings);

// A team's part of the table, or all of it where there are no teams.
struct Section {
  Team team = Team::none;
  std::vector<const Standing*> rows;  // best first
};

// The teams, best first, which share `most_rows` evenly. The own line is always among them.
[[nodiscard]] std::vector<Section> sections_of(const Match& match, int teams,
                                               std::span<const Standing> standings, PlayerId own,
                                               std::size_t most_rows);

}  // namespace fracas::screens
