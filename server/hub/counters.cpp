#include "server/hub/counters.hpp"

#include <algorithm>

#include "server/service/metric_families.hpp"

namespace fracas {

std::string metrics_text(const HubCounters& counters) {
  MetricFamilies all;
  const auto add = [&](const std::string& name, std::uint64_t value, std::string help) {
    add_metric(all, "fracas_hub_" + name, value, std::move(help));
  };
  add("hosts", counters.hosts, "Servers that are registered");
  add("listed_hosts", counters.listed_hosts, "Those in the list");
  add("guests", counters.guests, "Guests whose stream goes through the hub");
  add("handshakes", counters.handshakes, "Connections that are neither a host's nor a guest's");
  add("refusals_total", counters.refusals, "Connections that a limit or a fault turned away");
  add("relayed_datagrams_total", counters.datagrams_relayed, "Datagrams passed on");
  add("relayed_datagram_bytes_total", counters.datagram_bytes_relayed, "Their bytes");
  add("dropped_datagrams_total", counters.datagrams_dropped,
      "Strays, and those past a guest's rate");
  add("relayed_stream_bytes_total", counters.stream_bytes_relayed, "Bytes passed on over TCP");
  return metrics_page(std::move(all));
}

Result<> health_of(const HubCounters& counters, Instant now) {
  constexpr std::chrono::seconds longest_stall{2};
  const Instant oldest =
      std::min<Instant>(counters.streams_served_at, counters.datagrams_served_at);
  if (now - oldest < longest_stall) return {};
  return fail("the hub has stopped relaying");
}

}  // namespace fracas
