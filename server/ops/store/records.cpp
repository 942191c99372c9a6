#include "server/ops/store/records.hpp"

namespace fracas {
namespace {

PlacedTime record_in(const SqlRow& row) {
  return {row.number(0),
          {row.text(1), row.text(2), row.text(3), row.digest(4).value_or(Digest{}), row.text(5),
           Ticks{row.number(6)}, WallTime{std::chrono::seconds{row.number(7)}}, row.text(8),
           Tick{static_cast<std::int32_t>(row.number(9))}}};
}

}  // namespace

// `runs` has a person's best, and the one that it beat in an earlier match: a crash may yet take
// the end of the newer log. The view `records` has only the best.
Result<> save_run(Database& database, const BestTime& run) {
  const std::string identity = to_hex(run.identity);
  bool is_best = false;
  auto saved = database.run(
      "REPLACE INTO runs SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9 WHERE NOT EXISTS "
      "(SELECT 1 FROM runs WHERE course = ?1 AND identity = ?4 AND ticks <= ?6) RETURNING 1",
      {run.course, run.pack, run.map, identity, run.name, run.time.count(),
       run.set.time_since_epoch().count(), run.log, run.tick.number},
      [&](const SqlRow&) { is_best = true; });
  if (!saved || !is_best) return saved;
  return database
      .run(
          "DELETE FROM runs WHERE rowid IN (SELECT rowid FROM runs "
          "WHERE course = ? AND identity = ? ORDER BY ticks LIMIT -1 OFFSET 2)",
          {run.course, identity})
      .and_then([&] {
        return database.run(
            "DELETE FROM runs WHERE course = ?1 AND identity IN (SELECT identity FROM records "
            "WHERE course = ?1 ORDER BY ticks, set_at LIMIT -1 OFFSET ?2)",
            {run.course, most_kept_records});
      });
}

Result<> delete_runs_after(Database& database, const std::string& log, Tick last) {
  return database.run("DELETE FROM runs WHERE log = ? AND tick > ?", {log, last.number});
}

Result<std::vector<PlacedTime>> best_records(Database& database, const std::string& course,
                                             std::int64_t count) {
  std::vector<std::string> courses{course};
  Result<> read;
  if (course.empty()) {
    courses.clear();
    read =
        database.run("SELECT course FROM runs GROUP BY course ORDER BY pack, map, max(set_at) DESC",
                     {}, [&](const SqlRow& row) { courses.push_back(row.text(0)); });
  }
  std::vector<PlacedTime> records;
  for (const std::string& each : courses) {
    if (!read) break;
    read = database.run(
        "SELECT rank() OVER (ORDER BY ticks), * FROM records WHERE course = ? "
        "ORDER BY ticks, set_at LIMIT ?",
        {each, count}, [&](const SqlRow& row) { records.push_back(record_in(row)); });
  }
  return read.map([&] { return std::move(records); });
}

Result<std::set<std::string>> logs_with_records(Database& database) {
  std::set<std::string> logs;
  return database
      .run("SELECT DISTINCT log FROM records", {},
           [&](const SqlRow& row) { logs.insert(row.text(0)); })
      .map([&] { return std::move(logs); });
}

}  // namespace fracas
