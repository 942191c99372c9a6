// The one handler of admin commands, for a request that has passed `check_permission`.
#pragma once

#include "server/ops/admin/order.hpp"

namespace fracas {

inline constexpr std::size_t longest_reason = 200;

// It logs each action, with who did it.
[[nodiscard]] Result<AdminReply> answer_admin(Server& server, const Caller& caller,
                                              const AdminRequest& request);

}  // namespace fracas
