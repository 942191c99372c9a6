// How past matches ended, and which log has each.
#pragma once

#include <string>
#include <vector>

#include "server/database/database.hpp"
#include "server/room/result.hpp"
#include "shared/base/clock_text.hpp"

namespace fracas {

inline constexpr std::int64_t most_listed_results = 1000;

struct SavedResult {
  std::int64_t id = 0;  // with 0, the store gives the next
  WallTime ended;
  std::string room;
  std::string log;    // the file's name, so that the data folder may move
  MatchResult match;  // read back with the best score first

  bool operator==(const SavedResult&) const = default;
};

[[nodiscard]] Result<> save_result(Database& database, const SavedResult& result);
[[nodiscard]] Result<std::int64_t> last_result_id(Database& database);
[[nodiscard]] Result<bool> has_result(Database& database, const std::string& log);
// Newest first, of one room or, with an empty name, of all.
[[nodiscard]] Result<std::vector<SavedResult>> recent_results(Database& database,
                                                              const std::string& room,
                                                              std::int64_t count);

}  // namespace fracas
