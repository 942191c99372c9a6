// Who may give which command, and see what. Every request passes here, whichever way it came.
#pragma once

#include "server/ops/admin/caller.hpp"
#include "server/ops/serve/server.hpp"

namespace fracas {

// It logs a refusal.
[[nodiscard]] Result<> check_permission(Server& server, const Caller& caller,
                                        const AdminRequest& request);

// Only an admin sees addresses and the server's paths, and only a moderator sees identities.
void withhold_secrets(Server& server, const Caller& caller, AdminReply& reply);

}  // namespace fracas
