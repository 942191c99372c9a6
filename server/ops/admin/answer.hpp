// The server's side of `fracas-server admin`.
#pragma once

#include <cstddef>
#include <string>

#include "server/ops/serve/server.hpp"

namespace fracas {

inline constexpr std::size_t longest_reason = 200;

// From a serialised request of `proto/admin.proto` to a serialised reply. It logs each action.
[[nodiscard]] std::string answer_admin(Server& server, const Result<std::string>& request);

}  // namespace fracas
