// Hole punching: a guest and a server tell each other their public addresses inside TLS, and each
// sends the other a few datagrams, which open its own router for the other's.
#pragma once

#include "shared/reach/hub_protocol.hpp"

namespace fracas {

struct Punch {
  Address address;  // the sender's own
  Ticket ticket{};
};

// A serialised `proto::ClientMessage` and `proto::ServerMessage` alike.
[[nodiscard]] std::string punch_message(const Punch& punch);
// Quick to say no to any other message.
[[nodiscard]] std::optional<Punch> read_punch(std::string_view message);

// Few and small, since their target has not shown that it wants them.
inline constexpr int punches_for_a_guest = 6;

class Puncher {
 public:
  explicit Puncher(const Punch& others) : others_(others) {}

  const Address& target() const { return others_.address; }
  // The datagram to send there now, if any.
  [[nodiscard]] std::optional<std::string> due(Instant now);
  bool is_done() const { return left_ == 0; }

 private:
  Punch others_;
  int left_ = punches_for_a_guest;
  Instant next_at_;
};

}  // namespace fracas
