#include "server/ops/admin/socket.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <system_error>

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include "shared/base/files.hpp"
#include "shared/base/journal.hpp"

namespace fracas {
namespace {

using Attach = int (*)(int, const sockaddr*, socklen_t);

// A socket's path may have only 107 bytes, so this reaches the folder through a descriptor.
tl::expected<Descriptor, std::error_code> attach_socket(const std::filesystem::path& data,
                                                        Attach attach, int flags = 0) {
  const auto failure = [] {
    return tl::unexpected(std::error_code{errno, std::generic_category()});
  };
  const Descriptor folder{open(data.c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC)};
  if (!folder) return failure();
  sockaddr_un address{.sun_family = AF_UNIX};
  fmt::format_to(address.sun_path, "/proc/self/fd/{}/{}", folder.number(), admin_socket_name);
  Descriptor end{socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | flags, 0)};
  // The file that `bind` makes takes this mode, so it is never open to others.
  if (!end || fchmod(end.number(), 0600) != 0 ||
      attach(end.number(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
    return failure();
  }
  return end;
}

// One allowance of time for a whole message, so that a trickle can't stretch it.
class MessageDeadline {
 public:
  explicit MessageDeadline(std::chrono::seconds limit) : limit_{limit} {}

  Result<> await(const Descriptor& end, short event) const {
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(
        began_ + limit_ - std::chrono::steady_clock::now());
    pollfd waited{end.number(), event, 0};
    if (poll(&waited, 1, std::max(0, static_cast<int>(left.count()))) > 0) return {};
    return fail("the message took more than {} s", limit_.count());
  }

 private:
  std::chrono::seconds limit_;
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
};

Result<> send_all(const Descriptor& end, std::string_view bytes, std::chrono::seconds time) {
  const MessageDeadline deadline{time};
  while (!bytes.empty()) {
    if (auto ready = deadline.await(end, POLLOUT); !ready) return ready;
    const auto sent = send(end.number(), bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
    if (sent < 0) return fail({last_system_error()});
    bytes.remove_prefix(static_cast<std::size_t>(sent));
  }
  shutdown(end.number(), SHUT_WR);
  return {};
}

Result<std::string> receive_all(const Descriptor& end, std::size_t limit,
                                std::chrono::seconds time) {
  const MessageDeadline deadline{time};
  std::string bytes;
  std::array<char, 16 << 10> buffer{};
  while (bytes.size() <= limit) {
    if (const auto ready = deadline.await(end, POLLIN); !ready) return fail(ready.error());
    const auto received = recv(end.number(), buffer.data(), buffer.size(), MSG_DONTWAIT);
    if (received < 0) return fail({last_system_error()});
    if (received == 0) return bytes;
    bytes.append(buffer.data(), static_cast<std::size_t>(received));
  }
  return fail("the message has more than {} bytes", limit);
}

}  // namespace

Result<AdminListener> AdminListener::open(const std::filesystem::path& data) {
  const auto path = data / admin_socket_name;
  if (unlink(path.c_str()) != 0 && errno != ENOENT) {
    return fail("can't replace {}: {}", path.string(), last_system_error());
  }
  auto socket = attach_socket(data, bind, SOCK_NONBLOCK);
  if (!socket) return fail("can't make {}: {}", path.string(), explain(socket.error()).message);
  listen(socket->number(), SOMAXCONN);
  AdminListener listener;
  listener.socket_ = std::move(*socket);
  return listener;
}

void AdminListener::serve(
    const std::function<std::string(const Result<std::string>&)>& answer) const {
  const Descriptor client{accept4(socket_.number(), nullptr, nullptr, SOCK_CLOEXEC)};
  if (!client) return;
  const auto request = receive_all(client, longest_admin_request, admin_request_timeout);
  if (request && request->empty()) return;  // it only looked whether a server is here
  const auto sent = send_all(client, answer(request), admin_sending_timeout);
  if (request && sent) return;
  journal(Severity::warning, {}, "admin connection: {}",
          (request ? sent.error() : request.error()).message);
}

Result<std::string> ask_server(const std::filesystem::path& data, std::string_view request) {
  const auto server = attach_socket(data, connect);
  if (!server && server.error() == std::errc::permission_denied) {
    return fail("only the server's user may open {}; try sudo",
                (data / admin_socket_name).string());
  }
  if (!server) {
    return fail("no server is running with its data in {}: {}", data.string(),
                server.error().message());
  }
  if (request.size() > longest_admin_request) {
    return fail("the command has more than {} bytes", longest_admin_request);
  }
  auto reply = send_all(*server, request, admin_reply_timeout).and_then([&] {
    return receive_all(*server, longest_admin_reply, admin_reply_timeout);
  });
  if (!reply) return fail("the server didn't answer: {}", reply.error().message);
  return reply;
}

bool has_running_server(const std::filesystem::path& data) {
  const auto server = attach_socket(data, connect);
  return server || server.error() == std::errc::permission_denied;
}

}  // namespace fracas
