// The Unix socket in a server's data folder. Only the server's user, and root, can open it.
#pragma once

#include <chrono>
#include <cstddef>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "shared/base/descriptor.hpp"
#include "shared/base/result.hpp"

namespace fracas {

inline constexpr std::string_view admin_socket_name = "admin.sock";
inline constexpr std::size_t longest_admin_request = 64 << 10;
inline constexpr std::size_t longest_admin_reply = 256 << 20;
// For the whole of a request, since the server's main thread waits for it; for the whole of a
// reply, as the server sends it and as the client awaits it.
inline constexpr std::chrono::seconds admin_request_timeout{2};
inline constexpr std::chrono::seconds admin_sending_timeout{10};
inline constexpr std::chrono::seconds admin_reply_timeout{120};

class AdminListener {
 public:
  // The caller holds the folder's lock, so a socket that is there is a dead server's.
  [[nodiscard]] static Result<AdminListener> open(const std::filesystem::path& data);

  // Readable when a client waits.
  int descriptor() const { return socket_.number(); }
  // Serves one client, if any waits. A request that is too long or too slow is answered too.
  void serve(const std::function<std::string(const Result<std::string>& request)>& answer) const;

 private:
  Descriptor socket_;
};

[[nodiscard]] Result<std::string> ask_server(const std::filesystem::path& data,
                                             std::string_view request);

// Whether a server is there, be it one that this user may not talk to.
[[nodiscard]] bool has_running_server(const std::filesystem::path& data);

}  // namespace fracas
