#include "server/ops/admin/socket.hpp"

#include "server/ops/admin/replies.hpp"
#include "server/ops/admin/reply_wait.hpp"
#include "shared/base/diagnostics.hpp"
#include "shared/platform/descriptor.hpp"
#include "shared/transport/framing.hpp"

namespace fracas {
namespace {

bool respond_on(const LocalSocket& client, const std::string& reply, bool is_last) {
  const bool is_behind = client.queued_bytes() > most_queued_bytes;
  client.send(is_behind ? failure_reply({"the lines were read too slowly, and some are lost"})
                        : reply);
  if (is_last || is_behind) client.finish(time_for_a_reply);
  return !is_behind && !client.is_broken();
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
      if (!request)
        diagnostic(Severity::warning, {}, "admin connection: {}", request.error().message);
      answer(request, std::bind_front(respond_on, client));
    });
  });
  if (!listener) return fail("can't make {}: {}", path.string(), explain(listener.error()).message);
  return std::move(*listener);
}

Result<> ask_server(const std::filesystem::path& data, std::string_view request,
                    const ReplySink& take) {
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
  // A failure to send shows in the reply.
  server->send(request);
  server->finish(time_for_a_reply);
  ReplyWait wait{loop, take};
  server->receive_each(
      [&](std::string_view bytes) { bytes.empty() ? wait.end() : wait.take(bytes); });
  return wait.run();
}

bool has_running_server(const std::filesystem::path& data) {
  Loop loop;
  const auto server = LocalSocket::connect(loop, data / admin_socket_name);
  return server || server.error() == std::errc::permission_denied;
}

}  // namespace fracas
