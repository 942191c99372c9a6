// What a server lets strangers use up. An address means a subscriber: one IPv4 address, or an
// IPv6 /64.
#pragma once

#include <chrono>
#include <cstddef>

namespace fracas {

struct HostLimits {
  // Clients in rooms. One whose place is being kept gets back in, whatever these say.
  std::size_t connections = 8192;
  std::size_t connections_per_address = 64;

  // Streams that are in no room. At the limit in all, the oldest gives way to a newcomer.
  std::size_t handshakes = 2048;
  std::size_t handshakes_per_address = 64;
  std::size_t handshakes_per_address_per_minute = 240;
  std::chrono::milliseconds handshake_time{15'000};  // until the hello has come

  // Past the limit in all, an address that has got one wrong waits as if it were past its own.
  std::size_t wrong_passwords_per_minute = 600;
  std::size_t wrong_passwords_per_address_per_minute = 10;

  // So that load tests and local proxies work. Wrong passwords count from loopback too.
  bool spare_loopback = true;

  bool operator==(const HostLimits&) const = default;
};

// A client's messages on its stream; each counts once more for every 128 bytes. Past this the
// stream is closed.
inline constexpr std::size_t most_messages_in_five_seconds = 3000;
// Of one connection, between two ticks of its room. The rest are dropped unopened.
inline constexpr int most_datagrams_per_tick = 32;
// Of all messages that wait for one room's next tick.
inline constexpr std::size_t most_waiting_message_bytes = 16 << 20;

}  // namespace fracas
