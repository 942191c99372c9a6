// An admin command over the game's port, under this user's identity.
#pragma once

#include "server/ops/admin/reply_wait.hpp"
#include "shared/transport/address.hpp"

namespace fracas {

// It pins the server's key as the game does, and sends nothing if that has changed.
[[nodiscard]] Result<> ask_remote_server(const ServerAddress& address, const std::string& request,
                                         const ReplySink& take);

}  // namespace fracas
