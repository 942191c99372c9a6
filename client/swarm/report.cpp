#include "client/swarm/report.hpp"

#include <cmath>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace fracas {
namespace {

double to_hundredths(double value) { return std::round(value * 100) / 100; }

}  // namespace

std::string to_text(const SwarmReport& report) {
  return fmt::format(
      "Joined         {} of {}, in {:.1f} s\n"
      "Playing        {} after {:.1f} s; {} resumed, {} on TCP, {} relayed\n"
      "Snapshots      {:.1f} a second each, {:.1f} for the slowest; longest gap {} ms\n"
      "Traffic        {:.0f} bytes a second down and {:.0f} up, each\n"
      "In view        {:.1f} other players; news of them {:.0f} ms old at most\n"
      "Decode errors  {}\n",
      report.joined, report.players, report.join_seconds, report.playing, report.seconds,
      report.resumed, report.on_tcp, report.relayed, report.snapshots_per_client_s,
      report.slowest_client_snapshots_per_s, report.longest_gap_ms, report.bytes_down_per_client_s,
      report.bytes_up_per_client_s, report.others_visible_mean, report.oldest_age_ms,
      report.decode_errors);
}

std::string to_json_line(const SwarmReport& report) {
  const nlohmann::ordered_json fields{
      {"players", report.players},
      {"joined", report.joined},
      {"playing", report.playing},
      {"resumed", report.resumed},
      {"on_tcp", report.on_tcp},
      {"relayed", report.relayed},
      {"join_seconds", to_hundredths(report.join_seconds)},
      {"seconds", to_hundredths(report.seconds)},
      {"snapshots_per_client_s", to_hundredths(report.snapshots_per_client_s)},
      {"slowest_client_snapshots_per_s", to_hundredths(report.slowest_client_snapshots_per_s)},
      {"bytes_down_per_client_s", to_hundredths(report.bytes_down_per_client_s)},
      {"bytes_up_per_client_s", to_hundredths(report.bytes_up_per_client_s)},
      {"others_visible_mean", to_hundredths(report.others_visible_mean)},
      {"longest_gap_ms", report.longest_gap_ms},
      {"largest_datagram_bytes", report.largest_datagram_bytes},
      {"nearest_age_ms", to_hundredths(report.nearest_age_ms)},
      {"oldest_age_ms", to_hundredths(report.oldest_age_ms)},
      {"decode_errors", report.decode_errors},
  };
  return fields.dump() + '\n';
}

}  // namespace fracas
