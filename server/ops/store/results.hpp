// How past matches ended, and which log has each.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "server/ops/store/bans.hpp"
#include "shared/sim/world.hpp"

namespace fracas {

inline constexpr std::int64_t most_listed_results = 1000;

struct FinalScore {
  std::string name;
  std::int64_t score = 0;
  std::int64_t defeats = 0;
  std::int64_t falls = 0;
  bool bot = false;

  bool operator==(const FinalScore&) const = default;
};

struct MatchResult {
  WallTime ended;
  std::string room;
  std::string pack;
  std::string map;
  std::int64_t ticks = 0;
  std::string verdict;
  std::string winner;
  std::string log;                 // the file's name, so that the data folder may move
  std::vector<FinalScore> scores;  // read back with the best first

  bool operator==(const MatchResult&) const = default;
};

[[nodiscard]] MatchResult result_of(std::string room, const Pack& pack, const World& world,
                                    const std::filesystem::path& log, WallTime now);

[[nodiscard]] Result<> save_result(Database& database, const MatchResult& result);
// Newest first, of one room or, with an empty name, of all.
[[nodiscard]] Result<std::vector<MatchResult>> recent_results(Database& database,
                                                              const std::string& room,
                                                              std::int64_t count);

}  // namespace fracas
