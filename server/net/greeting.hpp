// A client's first message, and the answers to it that need no room.
#pragma once

#include <span>
#include <string>
#include <variant>

#include "server/net/reach_policy.hpp"
#include "server/room/room.hpp"

namespace fracas {

namespace proto {
class ServerListing;
}

struct InfoRequest {};

struct CommandRequest {
  std::string bytes;  // of a request of `proto/admin.proto`
};

struct JoinRequest {
  std::string room;
  Applicant applicant;  // with only what the message says
};

struct Greeting {
  std::variant<Refusal, InfoRequest, CommandRequest, JoinRequest> request;
  std::optional<Pass> pass;
};

[[nodiscard]] Greeting read_hello(const std::string& message);

// For a hub's list or the local network: with the busiest rooms, as many as fit.
[[nodiscard]] proto::ServerListing advertised_listing(const std::string& server_name,
                                                      std::vector<RoomStatus> rooms);

// A serialised `proto::ServerMessage`.
[[nodiscard]] std::string info_message(const std::string& server_name,
                                       std::span<const RoomStatus> rooms);

[[nodiscard]] Refusal no_such_room(std::span<const RoomStatus> rooms);

// Serialised `proto::ServerMessage`s that carry those bytes of admin replies.
[[nodiscard]] std::vector<SharedBytes> reply_messages(std::string_view replies);

}  // namespace fracas
