#include "client/connection/server_query.hpp"

#include "proto/parse.hpp"
#include "shared/base/text.hpp"
#include "shared/wire/hello.hpp"
#include "shared/wire/refusal.hpp"

namespace fracas {
namespace {

constexpr std::size_t longest_listed_text = 256;

std::string listed(std::string_view text) { return printable(text.substr(0, longest_listed_text)); }

Result<ServerInfo> read_info(const std::string& bytes) {
  proto::ServerMessage message;
  if (!parse(bytes, message) || (!message.has_info() && !message.has_refusal())) {
    return fail("the server's answer makes no sense");
  }
  if (message.has_refusal()) return fail("{}", explain(read_refusal(message.refusal())));
  return read_listing(message.info());
}

}  // namespace

ServerInfo read_listing(const proto::ServerListing& listing) {
  ServerInfo info{.name = listed(listing.name()),
                  .release = listed(listing.release()),
                  .speaks_our_protocol = listing.protocol_version() == protocol_version};
  for (const proto::RoomListing& room : listing.rooms()) {
    if (info.rooms.size() == most_listed_rooms) break;
    info.rooms.push_back({listed(room.name()), listed(room.pack()), listed(room.map()),
                          room.people(), room.bots(), room.spectators(), room.max_players(),
                          room.has_password(), room.members_only()});
  }
  return info;
}

ServerQuery::ServerQuery(Network& network, const Destination& destination)
    : exchange_(network, destination,
                hello_message(secret_of(destination), room_of(destination)).SerializeAsString()) {}

const std::optional<Result<ServerInfo>>& ServerQuery::update(Instant now) {
  const auto& answer = exchange_.update(now);
  if (result_ || !answer) return result_;
  result_ = answer->and_then(read_info);
  if (*result_)
    (*result_)->ping = std::chrono::ceil<std::chrono::milliseconds>(exchange_.round_trip());
  return result_;
}

}  // namespace fracas
