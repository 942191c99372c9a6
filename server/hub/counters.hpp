// What a hub counts. Any thread may read and write it.
#pragma once

#include <atomic>
#include <cstdint>
#include <string>

#include "shared/base/result.hpp"
#include "shared/base/time.hpp"

namespace fracas {

struct HubCounters {
  using Count = std::atomic<std::uint64_t>;

  Count hosts;
  Count listed_hosts;
  Count guests;
  Count handshakes;
  Count refusals;
  Count datagrams_relayed;
  Count datagram_bytes_relayed;
  Count datagrams_dropped;
  Count stream_bytes_relayed;
  // When each thread last came round.
  std::atomic<Instant> streams_served_at{std::chrono::steady_clock::now()};
  std::atomic<Instant> datagrams_served_at{std::chrono::steady_clock::now()};
};

[[nodiscard]] std::string metrics_text(const HubCounters& counters);
[[nodiscard]] Result<> health_of(const HubCounters& counters, Instant now);

}  // namespace fracas
