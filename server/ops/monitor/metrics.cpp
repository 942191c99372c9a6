#include "server/ops/monitor/metrics.hpp"

#include <functional>
#include <limits>
#include <utility>

#include "server/service/metric_families.hpp"

namespace fracas {
namespace {

using prometheus::MetricFamily;
using prometheus::MetricType;

double in_seconds(Duration duration) { return std::chrono::duration<double>{duration}.count(); }

void add_ticks(MetricFamilies& all, const TickStats& ticks) {
  MetricFamily& family = add_family(all, "fracas_tick_seconds", "Time that a room's tick took");
  family.type = MetricType::Histogram;
  auto& histogram = family.metric.emplace_back().histogram;
  histogram.sample_sum = ticks.seconds;
  for (std::size_t i = 0; i < ticks.buckets.size(); ++i) {
    histogram.sample_count += ticks.buckets[i];
    histogram.bucket.push_back(
        {histogram.sample_count, i < tick_seconds_bounds.size()
                                     ? tick_seconds_bounds[i]
                                     : std::numeric_limits<double>::infinity()});
  }
  add_metric(all, "fracas_late_ticks_total", ticks.late, "Ticks that ended after the next was due");
  add_metric(all, "fracas_skipped_ticks_total", ticks.skipped,
             "Ticks given up by a room far behind");
  add_metric(all, "fracas_tick_overdue_seconds", in_seconds(ticks.overdue),
             "How long the most overdue tick has been due");
  add_metric(all, "fracas_awake_rooms", ticks.awake_rooms, "Rooms that are ticking");
}

void add_traffic(MetricFamilies& all, const HostStats& host) {
  const auto add = [&](const std::string& name, auto Traffic::* field, std::string help) {
    MetricFamily& family = add_family(all, name, std::move(help));
    const auto add_both_ways = [&](const auto& stats, const std::string& transport) {
      add_sample(family, stats.received.*field, {{"transport", transport}, {"direction", "in"}});
      add_sample(family, stats.sent.*field, {{"transport", transport}, {"direction", "out"}});
    };
    add_both_ways(host.datagrams, "udp");
    add_both_ways(host.streams, "tcp");
  };
  add("fracas_traffic_bytes_total", &Traffic::bytes, "Payload of datagrams and stream messages");
  add("fracas_traffic_messages_total", &Traffic::count, "Datagrams and stream messages");
  const DatagramStats& datagrams = host.datagrams;
  add_metric(all, "fracas_stray_datagrams_total", datagrams.strays,
             "Datagrams of no connection, or over its rate");
  add_metric(all, "fracas_send_errors_total", datagrams.send_errors,
             "Datagrams that the system refused to send");
  add_metric(all, "fracas_kernel_drops_total", datagrams.kernel_drops,
             "Datagrams that found the receive buffer full");
  add_metric(all, "fracas_receive_buffer_bytes", datagrams.receive_buffer_bytes,
             "The UDP buffer that the kernel granted");
}

void add_joining(MetricFamilies& all, const StreamStats& streams) {
  add_metric(all, "fracas_connections", streams.connections, "Clients in rooms");
  add_metric(all, "fracas_handshakes", streams.handshakes, "Connections that are in no room yet");
  add_metric(all, "fracas_failed_handshakes_total", streams.handshakes_failed,
             "Connections that ended before asking to join");
  MetricFamily& refusals =
      add_family(all, "fracas_refusals_total", "Clients that were turned away");
  add_sample(refusals, streams.turned_away, {{"reason", "handshake_limit"}});
  for (const auto& [reason, count] : streams.refusals) {
    add_sample(refusals, count, {{"reason", std::string{label_of(reason)}}});
  }
}

void add_rooms(MetricFamilies& all, const std::vector<RoomStatus>& rooms) {
  add_metric(all, "fracas_rooms", rooms.size(), "Rooms that are open");
  const auto add = [&](const std::string& name, auto read, std::string help) {
    MetricFamily& family = add_family(all, name, std::move(help));
    for (const RoomStatus& room : rooms)
      add_sample(family, std::invoke(read, room), {{"room", room.name}});
  };
  const auto counter = [](std::uint64_t RoomCounters::* field) {
    return [field](const RoomStatus& room) { return room.counters.*field; };
  };
  add("fracas_players", &RoomStatus::people, "People who play, or whose place is kept");
  add("fracas_bots", &RoomStatus::bots, "Bots that play");
  add("fracas_spectators", &RoomStatus::spectators, "People who watch");
  add("fracas_matches_total", counter(&RoomCounters::matches), "Matches played");
  add("fracas_snapshots_total", counter(&RoomCounters::snapshots_sent),
      "Snapshots made for clients");
  add("fracas_shed_snapshots_total", counter(&RoomCounters::snapshots_shed),
      "Snapshots left out under overload");
  add("fracas_received_packets_total", counter(&RoomCounters::packets_received),
      "Clients' packets that came");
  add("fracas_lost_packets_total", counter(&RoomCounters::packets_lost), "Packets that were lost");
  add("fracas_rejected_packets_total", counter(&RoomCounters::packets_rejected),
      "Forged, replayed or malformed packets");
  add("fracas_late_inputs_total", counter(&RoomCounters::late_commands),
      "Inputs that came after their tick");
  add("fracas_returns_total", counter(&RoomCounters::resumes),
      "Players who got their character back");
}

void add_disk(MetricFamilies& all, const LogDiskStats& disk, std::uint64_t store_errors) {
  add_metric(all, "fracas_log_lag_seconds", in_seconds(disk.lag),
             "How long the oldest unwritten block has waited");
  add_metric(all, "fracas_log_queued_bytes", disk.queued_bytes,
             "Event log that waits for the disk");
  add_metric(all, "fracas_log_paused", disk.paused_logs, "Matches that are not being recorded");
  add_metric(all, "fracas_log_written_bytes_total", disk.written_bytes, "Event log written");
  add_metric(all, "fracas_log_errors_total", disk.errors, "Failures to write an event log");
  add_metric(all, "fracas_store_errors_total", store_errors, "Failures to save to the store");
}

}  // namespace

std::string metrics_text(const Measurements& measurements) {
  MetricFamilies families;
  add_ticks(families, measurements.host.ticks);
  add_traffic(families, measurements.host);
  add_joining(families, measurements.host.streams);
  add_rooms(families, measurements.rooms);
  add_disk(families, measurements.disk, measurements.store_errors);
  return metrics_page(std::move(families));
}

}  // namespace fracas
