// Keeps a hub told where one end of its relay is, for a guest or a server alike. Time is passed in.
#pragma once

#include "shared/reach/hub_protocol.hpp"

namespace fracas {

// This often, which also keeps a router's mapping alive. The hub forgets an end after many times as
// long.
inline constexpr std::chrono::seconds claim_interval{2};

class RelayClaim {
 public:
  explicit RelayClaim(const Ticket& ticket) : claim_{.ticket = ticket} {}

  // The datagram to send to the hub now, if any.
  [[nodiscard]] std::optional<std::string> due(Instant now);
  void hear(const PathNote& note);

  // Where the hub sees this end, once it has answered.
  const std::optional<Address>& public_address() const { return public_address_; }

 private:
  PathNote claim_;
  std::optional<Address> public_address_;
  Instant next_at_;
  int quick_tries_left_ = 15;
  bool is_verified_ = false;
};

}  // namespace fracas
