// How a match ended, with all who played in it.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "server/room/owner.hpp"
#include "shared/sim/ending.hpp"
#include "shared/sim/world.hpp"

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

// How one person did in a decided match, for the tally and the leaderboard.
struct Finisher {
  Digest identity{};
  std::string name;
  Team team = Team::none;   // that they are rated with
  std::int32_t beaten = 0;  // players who ended behind them, bots too; those who left beat nobody
  bool won = false;
  bool left = false;
  bool came_late = false;  // after half of the match

  bool operator==(const Finisher&) const = default;
};

// Of a decided match: whether all won or lost it together.
[[nodiscard]] bool was_cooperative(const Pack& pack, const Match& match);

// One for each identity: the best of its windows.
[[nodiscard]] std::vector<Finisher> finishers_of(const Pack& pack, const World& world,
                                                 std::span<const Owner> owners);

}  // namespace fracas
