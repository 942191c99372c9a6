#include "server/ops/store/mutes.hpp"

#include <utility>

namespace fracas {

Result<> save_mute(Database& database, const std::string& room, const Digest& identity,
                   bool muted) {
  return database.run(muted ? "REPLACE INTO mutes VALUES (?, ?)"
                            : "DELETE FROM mutes WHERE room = ? AND identity = ?",
                      {room, to_hex(identity)});
}

Result<Mutes> saved_mutes(Database& database) {
  Mutes mutes;
  const auto read = [&](const SqlRow& row) {
    if (const auto identity = row.digest(1)) mutes[row.text(0)].insert(*identity);
  };
  return database.run("SELECT room, identity FROM mutes", {}, read).map([&] {
    return std::move(mutes);
  });
}

}  // namespace fracas
