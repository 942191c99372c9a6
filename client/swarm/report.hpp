// What a swarm saw, for people and for scripts.
#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace fracas {

// Rates and means are over the players who joined, and over the time after all had joined.
struct SwarmReport {
  std::size_t players = 0;
  std::size_t joined = 0;
  std::size_t playing = 0;
  std::size_t resumed = 0;
  std::size_t on_tcp = 0;
  std::size_t relayed = 0;  // through a hub
  double join_seconds = 0;
  double seconds = 0;
  double snapshots_per_client_s = 0;
  double slowest_client_snapshots_per_s = 0;
  double bytes_down_per_client_s = 0;
  double bytes_up_per_client_s = 0;
  double others_visible_mean = 0;
  std::int64_t longest_gap_ms = 0;
  std::size_t largest_datagram_bytes = 0;
  double nearest_age_ms = 0;  // see `Freshness`
  double oldest_age_ms = 0;
  std::uint64_t decode_errors = 0;
  // Why players aren't playing, and how many for each reason.
  std::map<std::string, std::size_t> absences;
};

[[nodiscard]] std::string to_text(const SwarmReport& report);
[[nodiscard]] std::string to_json_line(const SwarmReport& report);

}  // namespace fracas
