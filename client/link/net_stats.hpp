// How a link has done. Totals run over all connections, so a graph plots their differences.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "shared/base/time.hpp"

namespace fracas {

struct NetStats {
  double ping_ms = 0;
  double jitter_ms = 0;
  double loss_down = 0;  // from 0 to 1, over the last few seconds
  double loss_up = 0;
  double lead_ms = 0;           // how far the own character runs ahead of the newest snapshot
  double interpolation_ms = 0;  // how far others run behind it
  bool on_stream = false;       // snapshots come over TCP
  std::optional<std::uint32_t> budget;  // in bytes a second, while the link is too thin for more
  std::size_t others_visible = 0;
  std::optional<Instant> last_snapshot_at;
  std::uint64_t bytes_down = 0;  // datagrams and messages
  std::uint64_t bytes_up = 0;
  std::size_t largest_datagram_bytes = 0;  // of those that came
  std::uint64_t snapshots = 0;
  std::uint64_t attacks = 0;        // that the player made
  std::uint64_t corrections = 0;    // snapshots that moved the own character
  std::uint64_t decode_errors = 0;  // snapshots that opened and could not be applied
  std::uint64_t resumes = 0;        // new connections that got the same character back
};

}  // namespace fracas
