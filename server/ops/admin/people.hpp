// The commands that are about people: sending them away, muting, teams and roles.
#pragma once

#include <vector>

#include "server/ops/admin/order.hpp"
#include "server/ops/admin/targets.hpp"

namespace fracas {

// In that room, or with an empty name in all; with `recent` also those who have left.
[[nodiscard]] std::vector<Person> people_in(Server& server, const std::string& room, bool recent);
// Of the request's player or subject. A whole identity need not have been here.
[[nodiscard]] Result<Digest> identity_named(Server& server, const AdminRequest& request);

Deed kick(const Order& order);
Deed mute(const Order& order);
Deed ban(const Order& order);
Deed unban(const Order& order);
Deed fix_team(const Order& order);
Deed grant(const Order& order);
Deed revoke(const Order& order);

}  // namespace fracas
