#include "server/ops/store/rooms.hpp"

#include <utility>

namespace fracas {

Result<> save_room(Database& database, const SavedRoom& room) {
  const RoomOrder order = room.order.value_or(RoomOrder{});
  auto saved = database.run("REPLACE INTO rooms VALUES (?, ?, nullif(?, ''), ?)",
                            {room.name, room.content, order.folder.string(), order.last_password});
  for (const auto& [key, words] : order.settings) {
    for (const std::string& word : words) {
      if (!saved) return saved;
      saved = database.run("INSERT INTO room_settings VALUES (?, ?, ?)", {room.name, key, word});
    }
  }
  return saved;
}

Result<> delete_room(Database& database, const std::string& name) {
  return database.run("DELETE FROM rooms WHERE name = ?", {name}).and_then([&] {
    return database.run("DELETE FROM owners WHERE room = ?", {name});
  });
}

Result<std::vector<SavedRoom>> saved_rooms(Database& database) {
  std::vector<SavedRoom> rooms;
  const auto read = [&](const SqlRow& row) {
    if (rooms.empty() || rooms.back().name != row.text(0)) {
      rooms.push_back({row.text(0), row.text(1)});
      if (!row.text(2).empty()) rooms.back().order = {row.text(0), {}, row.text(2), row.text(5)};
    }
    auto& order = rooms.back().order;
    if (order && !row.text(3).empty()) order->settings[row.text(3)].push_back(row.text(4));
  };
  return database
      .run(
          "SELECT name, content, folder, key, word, last_password FROM rooms "
          "LEFT JOIN room_settings ON room = name ORDER BY rooms.rowid, room_settings.rowid",
          {}, read)
      .map([&] { return std::move(rooms); });
}

Result<> save_owner(Database& database, const std::string& room, const Owner& owner) {
  return database.run("REPLACE INTO owners VALUES (?, ?, ?, ?, ?)",
                      {room, number_of(owner.player), to_hex(owner.key.identity), owner.key.window,
                       owner.has_left ? 1 : 0});
}

Result<> delete_owner(Database& database, const std::string& room, PlayerId player) {
  return database.run("DELETE FROM owners WHERE room = ? AND player = ?",
                      {room, number_of(player)});
}

Result<std::vector<Owner>> saved_owners(Database& database, const std::string& room) {
  std::vector<Owner> owners;
  const auto read = [&](const SqlRow& row) {
    owners.push_back({{row.digest(0).value_or(Digest{}), static_cast<std::uint32_t>(row.number(1))},
                      static_cast<PlayerId>(row.number(2)),
                      row.number(3) != 0});
  };
  return database
      .run("SELECT identity, window, player, has_left FROM owners WHERE room = ?", {room}, read)
      .map([&] { return std::move(owners); });
}

}  // namespace fracas
