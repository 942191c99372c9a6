// What a restart needs to know of the rooms that were open.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/database/database.hpp"
#include "server/ops/config/plan.hpp"

namespace fracas {

struct SavedRoom {
  std::string name;
  std::string content;             // as in `RoomPlan`
  std::optional<RoomOrder> order;  // if an operator opened it
};

[[nodiscard]] Result<> save_room(Database& database, const SavedRoom& room);
// Forgets its owners too.
[[nodiscard]] Result<> delete_room(Database& database, const std::string& name);
[[nodiscard]] Result<std::vector<SavedRoom>> saved_rooms(Database& database);

[[nodiscard]] Result<> save_owner(Database& database, const std::string& room, const Owner& owner);
[[nodiscard]] Result<> delete_owner(Database& database, const std::string& room, PlayerId player);
[[nodiscard]] Result<std::vector<Owner>> saved_owners(Database& database, const std::string& room);

}  // namespace fracas
