// A client's first message, and the answers to it that need no room.
#pragma once

#include <span>
#include <string>
#include <variant>

#include "server/room/room.hpp"

namespace fracas {

struct InfoRequest {};

struct CommandRequest {
  std::string bytes;  // of a request of `proto/admin.proto`
};

struct JoinRequest {
  std::string room;
  Applicant applicant;  // with only what the message says
};

[[nodiscard]] std::variant<Refusal, InfoRequest, CommandRequest, JoinRequest> read_hello(
    const std::string& message);

// A serialised `proto::ServerMessage`.
[[nodiscard]] std::string info_message(const std::string& server_name,
                                       std::span<const RoomStatus> rooms);

[[nodiscard]] Refusal no_such_room(std::span<const RoomStatus> rooms);

// Serialised `proto::ServerMessage`s that carry those bytes of admin replies.
[[nodiscard]] std::vector<SharedBytes> reply_messages(std::string_view replies);

}  // namespace fracas
