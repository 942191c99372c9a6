#include "server/ops/store/results.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace fracas {
namespace {

std::string winner_of(const World& world) {
  if (world.match.winning_team != Team::none) {
    return fmt::format("team {}", number_of(world.match.winning_team));
  }
  const Player* winner = find_player(world, world.match.winner);
  return winner ? std::string{name_of(world, winner->character)} : "";
}

}  // namespace

MatchResult result_of(std::string room, const Pack& pack, const World& world,
                      const std::filesystem::path& log, WallTime now) {
  MatchResult result{now,
                     std::move(room),
                     pack.name,
                     pack[world.match.map].name,
                     world.tick.number,
                     std::string{name_of(world.match.verdict)},
                     winner_of(world),
                     log.filename()};
  for (const Player& player : world.players) {
    result.scores.push_back({std::string{name_of(world, player.character)}, player.score,
                             player.defeats, player.falls, player.controller == Controller::bot});
  }
  return result;
}

Result<> save_result(Database& database, const MatchResult& result) {
  std::int64_t id = 0;
  auto saved = database.run(
      "INSERT INTO matches (ended, room, pack, map, ticks, verdict, winner, log) "
      "VALUES (?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
      {result.ended.time_since_epoch().count(), result.room, result.pack, result.map, result.ticks,
       result.verdict, result.winner, result.log},
      [&](const SqlRow& row) { id = row.number(0); });
  for (const FinalScore& score : result.scores) {
    if (!saved) break;
    saved =
        database.run("INSERT INTO scores VALUES (?, ?, ?, ?, ?, ?)",
                     {id, score.name, score.score, score.defeats, score.falls, score.bot ? 1 : 0});
  }
  return saved;
}

Result<std::vector<MatchResult>> recent_results(Database& database, const std::string& room,
                                                std::int64_t count) {
  std::vector<MatchResult> results;
  std::int64_t id = 0;
  const auto read = [&](const SqlRow& row) {
    if (std::exchange(id, row.number(0)) != row.number(0)) {
      results.push_back({WallTime{std::chrono::seconds{row.number(1)}}, row.text(2), row.text(3),
                         row.text(4), row.number(5), row.text(6), row.text(7), row.text(8)});
    }
    if (row.number(9) == 0) return;  // nobody was left in that match
    results.back().scores.push_back(
        {row.text(10), row.number(11), row.number(12), row.number(13), row.number(14) != 0});
  };
  return database
      .run(
          "SELECT id, ended, room, pack, map, ticks, verdict, winner, log, "
          "  match, name, score, defeats, falls, bot "
          "FROM (SELECT * FROM matches WHERE ?1 IN ('', room) ORDER BY id DESC LIMIT ?2) "
          "LEFT JOIN scores ON match = id ORDER BY id DESC, score DESC, name",
          {room, std::min(count, most_listed_results)}, read)
      .map([&] { return std::move(results); });
}

}  // namespace fracas
