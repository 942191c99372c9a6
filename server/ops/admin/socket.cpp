#include "server/ops/admin/socket.hpp"

#include "shared/base/diagnostics.hpp"
#include "shared/platform/descriptor.hpp"

namespace fracas {
namespace {

void warn_of_admin_connection(const Error& error) {
  diagnostic(Severity::warning, {}, "admin connection: {}", error.message);
}

}  // namespace

Result<LocalListener> listen_for_admin(Loop& loop, const std::filesystem::path& data,
                                       const AdminAnswer& answer) {
  const auto path = data / admin_socket_name;
  std::error_code error;
  remove(path, error);
  if (error) return fail("can't replace {}: {}", path.string(), explain(error).message);
  auto listener = LocalListener::open(loop, path, [answer](const LocalSocket& client) {
    client.receive(admin_request_limit, [answer, client](const Result<std::string>& request) {
      if (request && request->empty()) return;  // it only looked whether a server is here
      if (!request) warn_of_admin_connection(request.error());
      client.send(answer(request), admin_reply_limit.time,
                  [](const Result<>& sent) { sent.map_error(warn_of_admin_connection); });
    });
  });
  if (!listener) return fail("can't make {}: {}", path.string(), explain(listener.error()).message);
  return std::move(*listener);
}

Result<std::string> ask_server(const std::filesystem::path& data, std::string_view request) {
  Loop loop;
  const auto server = LocalSocket::connect(loop, data / admin_socket_name);
  if (!server && server.error() == std::errc::permission_denied) {
    return fail("only the server's user may open {}; try sudo",
                (data / admin_socket_name).string());
  }
  if (!server) {
    return fail("no server is running with its data in {}: {}", data.string(),
                server.error().message());
  }
  if (request.size() > admin_request_limit.bytes) {
    return fail("the command has more than {} bytes", admin_request_limit.bytes);
  }
  Result<std::string> reply;
  // A failure to send shows in the reply.
  server->send(std::string{request}, admin_reply_limit.time, [&](const Result<>& /*sent*/) {
    server->receive(admin_reply_limit, [&](Result<std::string> received) {
      reply = std::move(received);
      loop.stop();
    });
  });
  loop.run();
  if (!reply) return fail("the server didn't answer: {}", reply.error().message);
  return reply;
}

bool has_running_server(const std::filesystem::path& data) {
  Loop loop;
  const auto server = LocalSocket::connect(loop, data / admin_socket_name);
  return server || server.error() == std::errc::permission_denied;
}

}  // namespace fracas
