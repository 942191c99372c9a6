#include "server/ops/commands/admin.hpp"

#include "server/ops/admin/remote.hpp"
#include "server/ops/admin/replies.hpp"
#include "server/ops/admin/socket.hpp"
#include "server/ops/admin/table.hpp"
#include "shared/base/text.hpp"
#include "shared/platform/files.hpp"

namespace fracas {
namespace {

constexpr auto packaged_server_data = "/var/lib/fracas";

Result<> print_reply(const AdminReply& reply, bool as_json) {
  const auto& message = AdminReply::GetReflection()->GetMessage(
      reply, AdminReply::descriptor()->FindFieldByNumber(reply.reply_case()));
  if (reply.has_activity() && reply.activity().type().empty()) return {};
  if (as_json || reply.has_activity()) {
    fmt::print("{}", reply_as_json(message));
  } else if (reply.has_invitation()) {
    const auto& invitation = reply.invitation();
    for (const std::string& words : {invitation.router(), invitation.hub(), invitation.reach()}) {
      if (!words.empty()) fmt::print(stderr, "{}\n", printable(words));
    }
    fmt::print("{}\n", printable(invitation.link()));
  } else if (!reply.has_failure()) {
    fmt::print("{}",
               reply.has_done() ? printable(reply.done().done()) + '\n' : reply_as_table(message));
  }
  if (std::fflush(stdout) != 0) return fail("can't print the result: {}", last_system_error());
  return reply.has_failure() ? fail({reply.failure().error()}) : Result<>{};
}

}  // namespace

Result<> run_admin(const AdminRequest& request,
                   const std::variant<std::filesystem::path, ServerAddress>& server, bool as_json) {
  ReplyReader reader;
  bool is_done = false;
  bool is_watching = false;
  const auto print = [&](const AdminReply& reply) {
    is_done = !reply.has_activity();
    if (!is_done && !std::exchange(is_watching, true))
      fmt::print(stderr, "Watching; Ctrl+C stops.\n");
    return print_reply(reply, as_json && !is_watching);
  };
  const ReplySink take = [&](std::string_view bytes) {
    return reader.read(bytes, print).map([&] { return !is_done; });
  };
  const std::string bytes = request.SerializeAsString();
  if (const auto* remote = std::get_if<ServerAddress>(&server))
    return ask_remote_server(*remote, bytes, take);
  return ask_server(std::get<std::filesystem::path>(server), bytes, take);
}

Result<std::filesystem::path> find_server_data(const ConfigSources& sources) {
  auto configured = configured_data(sources);
  // A guess could send a ban or a drain to another server.
  if (!configured)
    return fail("{}; to reach the server all the same, give --data", configured.error().message);
  if (!configured->empty()) return configured;
  std::filesystem::path own = default_server_data();
  if (has_running_server(own) || !has_running_server(packaged_server_data)) return own;
  return packaged_server_data;
}

}  // namespace fracas
