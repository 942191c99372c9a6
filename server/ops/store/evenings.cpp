#include "server/ops/store/evenings.hpp"

namespace fracas {

Result<> save_evening(Database& database, const std::string& room, const Evening& evening) {
  // This deletes the old tally and teams.
  auto saved = database.run(
      "REPLACE INTO evenings VALUES (?, ?, ?, ?, ?, ?, ?)",
      {room, static_cast<std::int64_t>(evening.position), evening.map, evening.tally.matches,
       std::filesystem::path{evening.results_of}.filename().string(), evening.paused ? 1 : 0,
       evening.starts_now ? 1 : 0});
  for (const Tally::Line& line : evening.tally.lines) {
    if (!saved) break;
    saved = database.run("INSERT INTO tallies VALUES (?, ?, ?, ?, ?, ?, ?)",
                         {room, to_hex(line.identity), line.name, line.points, line.wins,
                          line.last_match, line.gained});
  }
  for (const auto& [identity, team] : evening.fixed_teams) {
    if (!saved) break;
    saved = database.run("INSERT INTO fixed_teams VALUES (?, ?, ?)",
                         {room, to_hex(identity), number_of(team)});
  }
  return saved;
}

Result<> save_changes(Database& database, const std::string& room, const RoomChanges& changes) {
  auto saved = database.run("DELETE FROM room_changes WHERE room = ?", {room});
  for (const auto& [key, words] : changes.settings) {
    for (const std::string& word : words) {
      if (!saved) return saved;
      saved = database.run("INSERT INTO room_changes VALUES (?, ?, ?, ?)",
                           {room, changes.folder.string(), key, word});
    }
  }
  return saved;
}

Result<> delete_room_memory(Database& database, const std::string& room) {
  return database.run("DELETE FROM evenings WHERE room = ?", {room}).and_then([&] {
    return save_changes(database, room, {});
  });
}

Result<std::map<std::string, RoomMemory>> saved_room_memories(Database& database) {
  std::map<std::string, RoomMemory> memories;
  const auto count = [](const SqlRow& row, int column) {
    return static_cast<std::int32_t>(row.number(column));
  };
  const auto read_evening = [&](const SqlRow& row) {
    memories[row.text(0)].evening = {.position = static_cast<std::uint64_t>(row.number(1)),
                                     .map = row.text(2),
                                     .tally = {count(row, 3)},
                                     .results_of = row.text(4),
                                     .paused = row.number(5) != 0,
                                     .starts_now = row.number(6) != 0};
  };
  const auto read_line = [&](const SqlRow& row) {
    memories[row.text(0)].evening.tally.lines.push_back({row.digest(1).value_or(Digest{}),
                                                         row.text(2), count(row, 3), count(row, 4),
                                                         count(row, 5), count(row, 6)});
  };
  const auto read_team = [&](const SqlRow& row) {
    memories[row.text(0)].evening.fixed_teams[row.digest(1).value_or(Digest{})] =
        Team{count(row, 2)};
  };
  const auto read_change = [&](const SqlRow& row) {
    RoomChanges& changes = memories[row.text(0)].changes;
    changes.folder = row.text(1);
    changes.settings[row.text(2)].push_back(row.text(3));
  };
  return database.run("SELECT * FROM evenings", {}, read_evening)
      .and_then([&] { return database.run("SELECT * FROM tallies ORDER BY rowid", {}, read_line); })
      .and_then([&] { return database.run("SELECT * FROM fixed_teams", {}, read_team); })
      .and_then([&] {
        return database.run("SELECT * FROM room_changes ORDER BY rowid", {}, read_change);
      })
      .map([&] { return std::move(memories); });
}

}  // namespace fracas
