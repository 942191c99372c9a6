// The Unix socket in a server's data folder. Only the server's user, and root, can open it.
#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "server/net/host.hpp"
#include "server/ops/admin/reply_wait.hpp"
#include "shared/base/result.hpp"
#include "shared/transport/local_socket.hpp"

namespace fracas {

inline constexpr std::string_view admin_socket_name = "admin.sock";
inline constexpr MessageLimit admin_request_limit{64 << 10, std::chrono::seconds{2}};

// A request that is too long or too slow is answered too.
using AdminAnswer = std::function<void(const Result<std::string>& request, const Responder&)>;

// The caller holds the folder's lock, so a socket that is there is a dead server's.
[[nodiscard]] Result<LocalListener> listen_for_admin(Loop& loop, const std::filesystem::path& data,
                                                     const AdminAnswer& answer);

[[nodiscard]] Result<> ask_server(const std::filesystem::path& data, std::string_view request,
                                  const ReplySink& take);

// Whether a server is there, be it one that this user may not talk to.
[[nodiscard]] bool has_running_server(const std::filesystem::path& data);

}  // namespace fracas
