// What a host counts, for metrics and health. Totals run from its start.
#pragma once

#include <array>
#include <cstdint>
#include <map>

#include "shared/base/time.hpp"
#include "shared/wire/refusal.hpp"

namespace fracas {

// The upper ends of the histogram's buckets. One more bucket takes the rest.
inline constexpr std::array tick_seconds_bounds{0.00025, 0.0005,   0.001, 0.002, 0.004,
                                                0.008,   1.0 / 60, 0.033, 0.1,   0.25};

// Over all rooms. A tick's time includes receiving and sending.
struct TickStats {
  std::array<std::uint64_t, tick_seconds_bounds.size() + 1> buckets{};  // not cumulative
  double seconds = 0;
  std::uint64_t late = 0;     // ended after the next was due
  std::uint64_t skipped = 0;  // given up on by a room that was too far behind
  std::size_t awake_rooms = 0;
  // How long the most overdue tick has been due. It stays small unless a room is stuck.
  Duration overdue{};
};

struct Traffic {
  std::uint64_t count = 0;
  std::uint64_t bytes = 0;  // of payload

  void add(std::size_t size) {
    ++count;
    bytes += size;
  }
};

struct DatagramStats {
  Traffic received;
  Traffic sent;
  std::uint64_t send_errors = 0;   // refused by the system, and so not among the sent
  std::uint64_t strays = 0;        // of no connection, or over a connection's rate
  std::uint64_t kernel_drops = 0;  // found the receive buffer full
  std::size_t receive_buffer_bytes = 0;
};

struct StreamStats {
  Traffic received;
  Traffic sent;
  std::size_t connections = 0;          // clients in rooms, now
  std::size_t handshakes = 0;           // streams in no room, now
  std::uint64_t turned_away = 0;        // by a limit on handshakes, with no answer
  std::uint64_t handshakes_failed = 0;  // not TLS, timed out, or closed before the hello
  std::map<RefusalReason, std::uint64_t> refusals;
};

struct HostStats {
  TickStats ticks;
  DatagramStats datagrams;
  StreamStats streams;
};

}  // namespace fracas
