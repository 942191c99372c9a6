// The points of an evening, which add up across modes because they go by place and not by score.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "server/room/result.hpp"

namespace fracas {

// Whoever sits out this many matches in a row is forgotten, so a room that never empties has a
// tally of its last hour or two.
inline constexpr std::int32_t matches_in_tally_memory = 20;
inline constexpr std::size_t max_tally_lines = max_players;

struct Tally {
  struct Line {
    Digest identity{};
    std::string name;
    std::int32_t points = 0;
    std::int32_t wins = 0;
    std::int32_t last_match = 0;  // that they played in, counting from 1
    std::int32_t gained = 0;      // in that match

    bool operator==(const Line&) const = default;
  };

  std::int32_t matches = 0;
  std::vector<Line> lines;  // best first

  bool operator==(const Tally&) const = default;
};

// A point for playing to the end, and one more for each player left behind.
void add_match(Tally& tally, std::span<const Finisher> finishers);

}  // namespace fracas
