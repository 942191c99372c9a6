#include "client/connection/server_query.hpp"

#include "client/connection/identity.hpp"
#include "proto/parse.hpp"
#include "proto/wire.pb.h"
#include "shared/base/text.hpp"

namespace fracas {
namespace {

constexpr std::size_t longest_listed_text = 256;

std::string listed(std::string_view text) { return printable(text.substr(0, longest_listed_text)); }

Result<ServerInfo> read_info(const std::string& bytes, Duration round_trip) {
  proto::ServerMessage message;
  if (!parse(bytes, message) || (!message.has_info() && !message.has_refusal())) {
    return fail("the server's answer makes no sense");
  }
  if (message.has_refusal()) return fail("{}", explain(read_refusal(message.refusal())));
  ServerInfo info{.name = listed(message.info().name()),
                  .release = listed(message.info().release()),
                  .ping = std::chrono::ceil<std::chrono::milliseconds>(round_trip)};
  for (const proto::RoomListing& room : message.info().rooms()) {
    if (info.rooms.size() == most_listed_rooms) break;
    info.rooms.push_back({listed(room.name()), listed(room.pack()), listed(room.map()),
                          room.people(), room.bots(), room.spectators(), room.max_players(),
                          room.has_password(), room.members_only()});
  }
  return info;
}

}  // namespace

ServerQuery::ServerQuery(Network& network, ServerAddress address)
    : network_(network), address_(std::move(address)) {}

const std::optional<Result<ServerInfo>>& ServerQuery::update(Instant now) {
  network_.poll(now);
  if (result_) return result_;
  if (stream_) {
    if (now - asked_at_ < time_to_connect) return result_;
    stream_.reset();
    return result_ = fail("no answer from {}", host_and_port(address_));
  }
  if (!dial_)
    dial_.emplace(network_.loop, Identity::throw_away().tls(), address_, max_server_message_bytes,
                  now);
  if (const auto answer = dial_->advance(now)) {
    dial_.reset();
    if (!*answer) return result_ = fail(answer->error());
    asked_at_ = now;
    ask(**answer);
  }
  return result_;
}

void ServerQuery::ask(const OpenStream& answer) {
  stream_ = answer.stream;
  stream_->set_events({.received =
                           [this](const std::string& message) {
                             result_ = read_info(message, stream_->round_trip());
                             stream_.reset();
                           },
                       .closed =
                           [this](const Error& cause) {
                             result_ = fail("no answer from {}: {}", host_and_port(address_),
                                            cause.message);
                             stream_.reset();
                           }});
  proto::ClientMessage message;
  message.mutable_hello()->set_protocol_version(protocol_version);
  stream_->send(message.SerializeAsString());
  stream_->flush();
}

}  // namespace fracas
