#include "server/ops/store/results.hpp"

#include <algorithm>
#include <utility>

namespace fracas {
namespace {

// The first of the enumeration stands in for a name that it doesn't have.
template <auto last>
decltype(last) value_named(std::string_view name) {
  auto value = last;
  while (number_of(value) > 0 && name_of(value) != name)
    value = decltype(last){number_of(value) - 1};
  return value;
}

SavedResult result_in(const SqlRow& row) {
  return {row.number(0),
          WallTime{std::chrono::seconds{row.number(1)}},
          row.text(2),
          row.text(3),
          {row.text(4), row.text(5), Ticks{row.number(6)},
           value_named<MatchEnding::abandoned>(row.text(7)),
           value_named<Verdict::lost>(row.text(8)), row.text(9)}};
}

FinalScore score_in(const SqlRow& row) {
  const auto count = [&](int column) { return static_cast<std::int32_t>(row.number(column)); };
  return {row.text(0), row.digest(1), Team{count(2)}, count(3),
          count(4),    count(5),      count(6) != 0,  count(7) != 0};
}

}  // namespace

Result<> save_result(Database& database, const SavedResult& result) {
  const MatchResult& match = result.match;
  std::int64_t id = 0;
  auto saved = database.run(
      "INSERT INTO matches (id, ended, room, log, pack, map, ticks, ending, verdict, winner) "
      "VALUES (nullif(?, 0), ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
      {result.id, result.ended.time_since_epoch().count(), result.room, result.log, match.pack,
       match.map, match.length.count(), std::string{name_of(match.ending)},
       std::string{name_of(match.verdict)}, match.winner},
      [&](const SqlRow& row) { id = row.number(0); });
  for (const FinalScore& score : match.scores) {
    if (!saved) break;
    saved = database.run(
        "INSERT INTO scores (match, name, identity, team, score, defeats, falls, bot, left_early) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        {id, score.name, score.identity ? to_hex(*score.identity) : "", number_of(score.team),
         score.score, score.defeats, score.falls, score.bot ? 1 : 0, score.left ? 1 : 0});
  }
  return saved;
}

Result<std::int64_t> last_result_id(Database& database) {
  std::int64_t id = 0;
  return database
      .run("SELECT max(id) FROM matches", {}, [&](const SqlRow& row) { id = row.number(0); })
      .map([&] { return id; });
}

Result<bool> has_result(Database& database, const std::string& log) {
  bool found = false;
  return database
      .run("SELECT 1 FROM matches WHERE log = ?", {log}, [&](const SqlRow&) { found = true; })
      .map([&] { return found; });
}

Result<std::vector<SavedResult>> recent_results(Database& database, const std::string& room,
                                                std::int64_t count) {
  std::vector<SavedResult> results;
  auto read = database.run(
      "SELECT id, ended, room, log, pack, map, ticks, ending, verdict, winner FROM matches "
      "WHERE ?1 IN ('', room) ORDER BY id DESC LIMIT ?2",
      {room, std::min(count, most_listed_results)},
      [&](const SqlRow& row) { results.push_back(result_in(row)); });
  for (SavedResult& result : results) {
    if (!read) break;
    read = database.run(
        "SELECT name, identity, team, score, defeats, falls, bot, left_early FROM scores "
        "WHERE match = ? ORDER BY score DESC, name",
        {result.id}, [&](const SqlRow& row) { result.match.scores.push_back(score_in(row)); });
  }
  return read.map([&] { return std::move(results); });
}

}  // namespace fracas
