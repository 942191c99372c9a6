// The commands that are about rooms and their matches.
#pragma once

#include "server/ops/admin/order.hpp"

namespace fracas {

[[nodiscard]] Words open_room_names(Server& server);
// The one that the request names, or else the only one.
[[nodiscard]] Result<std::string> room_meant(Server& server, const AdminRequest& request);
[[nodiscard]] RoomChanges changes_in(const AdminRequest& request);

Deed say(const Order& order);
Deed open_room(const Order& order);
Deed close_room(const Order& order);
Deed change_map(const Order& order);
Deed change_settings(const Order& order);
// Start, pause, resume, restart, skip, and a reset of the tally.
Deed steer_room(const Order& order);

}  // namespace fracas
