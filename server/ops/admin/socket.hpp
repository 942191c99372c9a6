// The Unix socket in a server's data folder. Only the server's user, and root, can open it.
#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "shared/base/result.hpp"
#include "shared/transport/local_socket.hpp"

namespace fracas {

inline constexpr std::string_view admin_socket_name = "admin.sock";
inline constexpr MessageLimit admin_request_limit{64 << 10, std::chrono::seconds{2}};
inline constexpr MessageLimit admin_reply_limit{256 << 20, std::chrono::seconds{120}};

// A request that is too long or too slow is answered too.
using AdminAnswer = std::function<std::string(const Result<std::string>& request)>;

// The caller holds the folder's lock, so a socket that is there is a dead server's.
[[nodiscard]] Result<LocalListener> listen_for_admin(Loop& loop, const std::filesystem::path& data,
                                                     const AdminAnswer& answer);

[[nodiscard]] Result<std::string> ask_server(const std::filesystem::path& data,
                                             std::string_view request);

// Whether a server is there, be it one that this user may not talk to.
[[nodiscard]] bool has_running_server(const std::filesystem::path& data);

}  // namespace fracas
