// The command `invite`: the link, and in plain words who can get in.
#pragma once

#include "server/ops/admin/order.hpp"

namespace fracas {

// A new link, or a change to the ways in.
Deed change_reach(const Order& order);
[[nodiscard]] AdminReply report_invitation(Server& server, const AdminRequest& request);

}  // namespace fracas
