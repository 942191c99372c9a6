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

std::filesystem::path find_server_data(const ConfigSources& sources) {
  // A broken config must not keep the operator from the server.
  if (sources.flags.contains("data")) return sources.flags.at("data").back();
  if (sources.variables.contains("FRACAS_DATA")) return sources.variables.at("FRACAS_DATA");
  const auto config = load_config(sources);
  std::filesystem::path own = config ? config->data : default_server_data();
  const bool chosen = own != absolute(default_server_data());
  if (chosen || has_running_server(own) || !has_running_server(packaged_server_data)) return own;
  return packaged_server_data;
}

}  // namespace fracas
