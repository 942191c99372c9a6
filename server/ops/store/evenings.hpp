// Each room's evening, and what `admin set` has changed in its settings, by the room's name.
#pragma once

#include <map>
#include <string>

#include "server/database/database.hpp"
#include "server/ops/config/plan.hpp"
#include "server/room/evening.hpp"

namespace fracas {

struct RoomMemory {
  Evening evening;
  RoomChanges changes;
};

// Of its log it keeps only the file's name, so that the data folder may move.
[[nodiscard]] Result<> save_evening(Database& database, const std::string& room,
                                    const Evening& evening);
[[nodiscard]] Result<> save_changes(Database& database, const std::string& room,
                                    const RoomChanges& changes);
[[nodiscard]] Result<> delete_room_memory(Database& database, const std::string& room);
[[nodiscard]] Result<std::map<std::string, RoomMemory>> saved_room_memories(Database& database);

}  // namespace fracas
