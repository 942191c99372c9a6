// How a room reaches the outside. It makes these calls from within its own functions, so they must
// neither block nor call the room back.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "shared/base/digest.hpp"
#include "shared/sim/world.hpp"
#include "shared/wire/address.hpp"
#include "shared/wire/seal.hpp"

namespace fracas {

// To the clients. Messages are serialised `proto::ServerMessage`s, without their framing.
class RoomOutlet {
 public:
  virtual ~RoomOutlet() = default;

  virtual void send_datagram(const Address& to, std::string_view datagram) = 0;
  // In order, on the stream. A message for many connections is shared between them.
  virtual void send_message(ConnectionId to, std::shared_ptr<const std::string> message) = 0;
  // On the stream too, but it takes the place of an earlier snapshot that still waits there.
  virtual void send_snapshot(ConnectionId to, std::string message) = 0;
  // The room has forgotten the connection: close it once what was sent has left.
  virtual void close(ConnectionId connection) = 0;
};

// Who may claim a character after a restart. An identity is the digest of a client's public key.
struct Owner {
  Digest identity{};
  PlayerId player = PlayerId::none;
};

// To the store. Each call does nothing unless overridden.
class RoomObserver {
 public:
  virtual ~RoomObserver() = default;

  // The match's log is finished: at its verdict, or when the last person has gone.
  virtual void match_ended(const Pack& /*pack*/, const World& /*world*/,
                           const std::filesystem::path& /*log*/) {}

  virtual void seat_given(const Owner& /*owner*/) {}
  virtual void seat_freed(const Owner& /*owner*/) {}

  // A player asks for the log of the match that ended last. Answer with `Room::supply_log`.
  virtual void log_wanted() {}

  // Whoever ticks the room calls these around each tick and its input, on the same thread.
  virtual void turn_began() {}
  virtual void turn_ended() {}
};

}  // namespace fracas
