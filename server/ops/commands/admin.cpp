#include "server/ops/commands/admin.hpp"

#include "server/ops/admin/socket.hpp"
#include "server/ops/admin/table.hpp"

namespace fracas {
namespace {

constexpr auto packaged_server_data = "/var/lib/fracas";

}  // namespace

Result<> run_admin(const proto::admin::Request& request, const std::filesystem::path& data,
                   bool as_json) {
  const auto bytes = ask_server(data, request.SerializeAsString());
  if (!bytes) return fail(bytes.error());
  proto::admin::Reply reply;
  if (!reply.ParseFromString(*bytes) || reply.reply_case() == proto::admin::Reply::REPLY_NOT_SET) {
    return fail("the server gave no answer; it may be stopping");
  }
  const auto& inner = *proto::admin::Reply::GetReflection();
  const auto& message = inner.GetMessage(
      reply, proto::admin::Reply::descriptor()->FindFieldByNumber(reply.reply_case()));
  if (as_json) fmt::print("{}", reply_as_json(message));
  if (reply.has_failure()) return fail({reply.failure().error()});
  if (!as_json)
    fmt::print("{}", reply.has_done() ? reply.done().done() + '\n' : reply_as_table(message));
  return {};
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
