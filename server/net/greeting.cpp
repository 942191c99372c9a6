#include "server/net/greeting.hpp"

#include <algorithm>

#include "proto/parse.hpp"
#include "proto/wire.pb.h"
#include "shared/base/version.hpp"
#include "shared/reach/hub_protocol.hpp"

namespace fracas {
namespace {

constexpr std::size_t most_rooms_in_a_refusal = 12;

decltype(Greeting::request) request_in(const proto::Hello& hello) {
  if (hello.protocol_version() != protocol_version) return Refusal{RefusalReason::other_version};
  if (!hello.admin().empty()) return CommandRequest{hello.admin()};
  if (!hello.has_join()) return InfoRequest{};
  const proto::JoinRequest& join = hello.join();
  return JoinRequest{join.room(),
                     {.key = {.window = join.window()},
                      .name = join.name(),
                      .password = join.password(),
                      .spectate = join.spectate(),
                      .appearance = appearance_from(join.appearance())}};
}

proto::ServerListing listing_of(const std::string& server_name, std::span<const RoomStatus> rooms) {
  proto::ServerListing info;
  info.set_name(server_name);
  info.set_release(std::string{release_version()});
  info.set_protocol_version(protocol_version);
  for (const RoomStatus& room : rooms) {
    proto::RoomListing& listing = *info.add_rooms();
    listing.set_name(room.name);
    listing.set_pack(room.pack);
    listing.set_map(room.map);
    listing.set_people(static_cast<std::uint32_t>(room.people));
    listing.set_bots(static_cast<std::uint32_t>(room.bots));
    listing.set_spectators(static_cast<std::uint32_t>(room.spectators));
    listing.set_max_players(static_cast<std::uint32_t>(room.max_players));
    listing.set_has_password(room.has_password);
    listing.set_members_only(room.members_only);
  }
  return info;
}

}  // namespace

Greeting read_hello(const std::string& message) {
  proto::ClientMessage parsed;
  if (!parse(message, parsed) || !parsed.has_hello()) {
    return {Refusal{RefusalReason::bad_message, "the first message must be a hello"}};
  }
  const proto::Hello& hello = parsed.hello();
  Greeting greeting{request_in(hello)};
  if (hello.has_pass()) greeting.pass = {hello.pass().secret(), hello.pass().room()};
  return greeting;
}

proto::ServerListing advertised_listing(const std::string& server_name,
                                        std::vector<RoomStatus> rooms) {
  constexpr std::size_t most_rooms_that_fit = 100;
  std::ranges::stable_sort(rooms, std::greater{}, &RoomStatus::people);
  rooms.resize(std::min(rooms.size(), most_rooms_that_fit));
  proto::ServerListing listing = listing_of(server_name, rooms);
  while (listing.ByteSizeLong() > max_advertised_listing_bytes && !listing.rooms().empty())
    listing.mutable_rooms()->RemoveLast();
  return listing;
}

std::string info_message(const std::string& server_name, std::span<const RoomStatus> rooms) {
  proto::ServerMessage message;
  *message.mutable_info() = listing_of(server_name, rooms);
  return message.SerializeAsString();
}

Refusal no_such_room(std::span<const RoomStatus> rooms) {
  const std::size_t named = std::min(rooms.size(), most_rooms_in_a_refusal);
  std::string names;
  for (const RoomStatus& room : rooms.first(named))
    names += (names.empty() ? "" : ", ") + room.name;
  if (named < rooms.size()) names += fmt::format(" and {} more", rooms.size() - named);
  return {RefusalReason::no_such_room, rooms.empty() ? "none open" : names};
}

std::vector<SharedBytes> reply_messages(std::string_view replies) {
  constexpr std::size_t piece_bytes = max_server_message_bytes / 2;
  std::vector<SharedBytes> messages;
  for (std::size_t at = 0; at < replies.size(); at += piece_bytes) {
    proto::ServerMessage message;
    message.set_admin(std::string{replies.substr(at, piece_bytes)});
    messages.push_back(share(message.SerializeAsString()));
  }
  return messages;
}

}  // namespace fracas
