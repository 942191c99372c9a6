// Each person's best time on each course, and the log that proves it.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "server/database/database.hpp"
#include "shared/base/clock_text.hpp"

namespace fracas {

// Of people on one course. Past this, the slowest are forgotten.
inline constexpr std::int64_t most_kept_records = 1000;

struct BestTime {
  std::string course;
  std::string pack;
  std::string map;
  Digest identity{};
  std::string name;  // that they had then
  Ticks time{};
  WallTime set;
  std::string log;  // the file's name, so that the data folder may move
  Tick tick;        // at which that log has the run

  bool operator==(const BestTime&) const = default;
};

struct PlacedTime {
  std::int64_t place = 0;  // from 1, and shared by equal times
  BestTime record;
};

// It does nothing unless that is the person's best time on the course.
[[nodiscard]] Result<> save_run(Database& database, const BestTime& run);
// For a log whose end a crash has taken. The records from before those runs hold again.
[[nodiscard]] Result<> delete_runs_after(Database& database, const std::string& log, Tick last);

// Of one course or, with an empty one, of each in order of pack and map; best first, and at most
// `count` for each.
[[nodiscard]] Result<std::vector<PlacedTime>> best_records(Database& database,
                                                           const std::string& course,
                                                           std::int64_t count);
[[nodiscard]] Result<std::set<std::string>> logs_with_records(Database& database);

}  // namespace fracas
