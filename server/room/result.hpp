// How a match ended, with all who played in it.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "server/room/settings.hpp"
#include "shared/sim/ending.hpp"

namespace fracas {

struct FinalScore {
  std::string name;
  std::optional<Digest> identity;  // a bot has none
  Team team = Team::none;
  std::int32_t score = 0;
  std::int32_t defeats = 0;
  std::int32_t falls = 0;
  bool bot = false;
  bool left = false;  // before the end

  bool operator==(const FinalScore&) const = default;
};

struct MatchResult {
  std::string pack;
  std::string map;
  Ticks length{};
  MatchEnding ending = MatchEnding::decided;
  Verdict verdict = Verdict::undecided;
  std::string winner;
  std::vector<FinalScore> scores;

  bool operator==(const MatchResult&) const = default;
};

[[nodiscard]] MatchResult result_of(const Pack& pack, const World& world, MatchEnding ending,
                                    std::span<const Owner> owners);

}  // namespace fracas
