// A server's stats as Prometheus reads them, and whether they mean health.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

#include "server/net/stats.hpp"
#include "server/room/room.hpp"
#include "shared/record/log_disk.hpp"

namespace fracas {

inline constexpr std::chrono::seconds longest_healthy_stall{2};

struct Measurements {
  HostStats host;
  std::vector<RoomStatus> rooms;
  LogDiskStats disk;
  std::uint64_t store_errors = 0;
};

[[nodiscard]] inline Result<> health_of(const HostStats& host) {
  if (host.ticks.overdue < longest_healthy_stall) return {};
  return fail("a room has stopped ticking");
}

// In the text format, with the process's own CPU time and memory.
[[nodiscard]] std::string metrics_text(const Measurements& measurements);

}  // namespace fracas
