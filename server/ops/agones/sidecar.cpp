#include "server/ops/agones/sidecar.hpp"

#include <chrono>
#include <exception>
#include <type_traits>

#include <httplib.h>
#include <nlohmann/json.hpp>

namespace fracas {
namespace {

using Json = nlohmann::json;

constexpr std::chrono::seconds sidecar_timeout{3};
constexpr auto json_type = "application/json";
constexpr auto rooms_counter = "/v1beta1/counters/rooms";

SidecarReply<> accepted(const httplib::Result& result) {
  if (!result)
    return tl::unexpected(SidecarError{false, "no answer: " + to_string(result.error())});
  if (result->status == 200) return {};
  // A refusal comes as 400, or as 500 with code 2. The rest are troubles that may pass.
  const bool refused = result->status <= 500;
  return tl::unexpected(SidecarError{refused, fmt::format("{} {}", result->status, result->body)});
}

template <typename Reader>
SidecarReply<std::invoke_result_t<Reader, Json>> read_reply(const httplib::Result& result,
                                                            Reader read) {
  if (const auto status = accepted(result); !status) return tl::unexpected(status.error());
  try {
    return read(Json::parse(result->body));
  } catch (const std::exception& error) {
    return tl::unexpected(SidecarError{false, fmt::format("an odd answer: {}", error.what())});
  }
}

}  // namespace

Sidecar::Sidecar(std::uint16_t port)
    : client_{std::make_unique<httplib::Client>("127.0.0.1", port)} {
  client_->set_connection_timeout(sidecar_timeout);
  client_->set_read_timeout(sidecar_timeout);
  client_->set_write_timeout(sidecar_timeout);
}

Sidecar::~Sidecar() = default;

SidecarReply<> Sidecar::ready() { return accepted(client_->Post("/ready", "{}", json_type)); }
SidecarReply<> Sidecar::health() { return accepted(client_->Post("/health", "{}", json_type)); }
SidecarReply<> Sidecar::shutdown() { return accepted(client_->Post("/shutdown", "{}", json_type)); }

SidecarReply<> Sidecar::set_accepting(bool accepting) {
  const Json label{{"key", "accepting"}, {"value", accepting ? "true" : "false"}};
  return accepted(client_->Put("/metadata/label", label.dump(), json_type));
}

SidecarReply<GameServerState> Sidecar::state() {
  return read_reply(client_->Get("/gameserver"), [](const Json& server) {
    const Json& labels = server.at("object_meta").at("labels");
    return GameServerState{.allocated = server.at("status").at("state") == "Allocated",
                           .accepting = labels.value("agones.dev/sdk-accepting", "") == "true"};
  });
}

SidecarReply<std::int64_t> Sidecar::room_count() {
  return read_reply(client_->Get(rooms_counter), [](const Json& counter) -> std::int64_t {
    return std::stoll(counter.at("count").get<std::string>());
  });
}

SidecarReply<> Sidecar::change_room_count(int difference) {
  const Json change{{"countDiff", std::to_string(difference)}};
  return accepted(client_->Patch(rooms_counter, change.dump(), json_type));
}

SidecarReply<std::vector<std::string>> Sidecar::room_names() {
  return read_reply(client_->Get("/v1beta1/lists/rooms"), [](const Json& list) {
    return list.at("values").get<std::vector<std::string>>();
  });
}

SidecarReply<> Sidecar::remove_room_name(const std::string& name) {
  const Json entry{{"value", name}};
  return accepted(client_->Post("/v1beta1/lists/rooms:removeValue", entry.dump(), json_type));
}

}  // namespace fracas
