#include "client/link/packet_channel.hpp"

#include <algorithm>
#include <cmath>

#include "proto/wire.pb.h"

namespace fracas {
namespace {

constexpr int answers_to_a_challenge = 3;
// While the stream carries the packets, every so-many goes by UDP too, to see if it works again.
constexpr std::uint32_t packets_per_trial = 4;
constexpr double ping_smoothing = 0.1;
constexpr double loss_smoothing = 0.01;
constexpr Duration send_interval = std::chrono::duration_cast<Duration>(packet_interval);

// Shared, so that each link of a swarm works in memory that the last has left in the cache.
thread_local proto::ServerPacket incoming;
thread_local proto::ClientPacket outgoing;
thread_local std::string payload;
thread_local std::string sealed;

void note_ping(NetStats& stats, Duration round_trip) {
  const double ping_ms = std::chrono::duration<double, std::milli>(round_trip).count();
  if (stats.snapshots == 0) stats.ping_ms = ping_ms;
  stats.jitter_ms = std::lerp(stats.jitter_ms, std::abs(ping_ms - stats.ping_ms), ping_smoothing);
  stats.ping_ms = std::lerp(stats.ping_ms, ping_ms, ping_smoothing);
}

}  // namespace

PacketChannel::PacketChannel(Seal seal, LinkOutlet& outlet, ServerStream& stream, NetStats& stats,
                             Instant now)
    : seal_(std::move(seal)), outlet_(outlet), stream_(stream), stats_(stats), clock_(now) {
  fallback_.trust(now);
}

std::optional<PacketChannel::Delivery> PacketChannel::receive(std::string_view datagram,
                                                              Carrier carrier, Instant now) {
  const PacketNumber highest = seal_.window().highest();
  const std::optional<PacketNumber> number = seal_.open(datagram, payload);
  if (!number) return std::nullopt;
  if (!incoming.ParseFromString(payload)) {
    ++stats_.decode_errors;
    return std::nullopt;
  }
  stream_.note_contact(now);
  const bool is_next = highest != 0 && *number > highest;
  const std::uint64_t lost = is_next ? *number - highest - 1 : 0;
  if (is_next) note_losses(stats_.loss_down, lost, now);
  if (incoming.challenge() != 0) {
    challenge_ = incoming.challenge();
    answers_left_ = answers_to_a_challenge;
  } else if (!incoming.probe().empty()) {
    fallback_.note_probe(now);
  } else {
    return Delivery{*number,          incoming.snapshot(),  carrier,
                    incoming.heard(), incoming.heard_age(), incoming.held_ms(),
                    incoming.lost(),  datagram.size(),      lost};
  }
  return std::nullopt;
}

void PacketChannel::accept(const Delivery& delivery, RoomTick room_tick, Instant now) {
  clock_.note_arrival(room_tick, now);
  snapshot_at_ = now;
  if (delivery.heard > heard_) take_acknowledgement(delivery, room_tick, now);
  if (!round_trip_) return;
  // The stream loses nothing: its gaps are snapshots that newer ones have replaced.
  congestion_.note({now, room_tick, *round_trip_, delivery.size + datagram_overhead_bytes,
                    delivery.carrier == Carrier::udp ? delivery.lost_before : 0});
  stats_.budget = congestion_.budget();
}

void PacketChannel::take_acknowledgement(const Delivery& delivery, RoomTick room_tick,
                                         Instant now) {
  heard_ = delivery.heard;
  if (delivery.carrier == Carrier::udp) fallback_.trust(now);
  note_losses(stats_.loss_up, (delivery.lost - std::exchange(lost_up_, delivery.lost)) % 128, now);
  if (heard_ >= look_from_) look_from_.reset();

  const Sent& sent = sent_[heard_ % sent_.size()];
  if (sent.number != heard_) return;
  commands_heard_ = sent.commands_end;
  clock_.note_delivery({room_tick.number - delivery.heard_age + 1}, sent.due);
  round_trip_ = std::max(Duration{}, now - sent.at - std::chrono::milliseconds{delivery.held_ms});
  note_ping(stats_, *round_trip_);
}

void PacketChannel::note_losses(double& rate, std::uint64_t lost, Instant now) {
  if (fallback_.wants_stream()) return;
  if (lost > 0) clock_.note_loss(now);
  // As if each lost packet had been counted by itself, and then the one that came.
  rate = 1 - (1 - rate) * std::pow(1 - loss_smoothing, static_cast<double>(lost));
  rate *= 1 - loss_smoothing;
}

void PacketChannel::advance(Instant now, bool expects_snapshots) {
  if (!expects_snapshots) fallback_.trust(now);
  fallback_.check(now);
  clock_.advance(now);
}

void PacketChannel::look(Angle aim) {
  if (std::exchange(look_, aim) != aim) look_from_ = seal_.next_number();
}

bool PacketChannel::is_due(const CommandBuilder& commands, bool has_closed_ticks, Instant now) {
  // A press goes out at once, and on a lossy path again on each tick while it can still be in time.
  const CommandQueue& queue = commands.queue();
  const bool is_urgent =
      has_closed_ticks && !queue.waiting().empty() && commands_heard_ != queue.pushed() &&
      (commands_sent_ != queue.pushed() ||
       (clock_.is_lossy() &&
        commands.closed() <= queue.waiting().back().room_tick + packet_interval));
  // A frame that comes a little early still sends, or the rate would drop to every third frame.
  if (!is_urgent && now < next_send_at_ - send_interval / 4) return false;
  next_send_at_ =
      (is_urgent || now - next_send_at_ > send_interval ? now : next_send_at_) + send_interval;
  return true;
}

void PacketChannel::send_if_due(const CommandBuilder& commands, PacketNumber acknowledged,
                                const CameraTarget& camera, std::optional<Instant> due,
                                Instant now) {
  if (!is_due(commands, due.has_value(), now)) return;
  const CommandQueue& queue = commands.queue();
  commands_sent_ = queue.pushed();
  outgoing.Clear();
  outgoing.set_snapshot(acknowledged);
  if (acknowledged != 0) {
    outgoing.set_held_ms(static_cast<std::uint32_t>(
        std::chrono::round<std::chrono::milliseconds>(now - snapshot_at_).count()));
  }
  const std::uint32_t first = std::max(commands_heard_, queue.taken());
  outgoing.set_first_command(first);
  for (const Command& command : std::span(queue.waiting()).subspan(first - queue.taken())) {
    outgoing.set_room_tick(static_cast<std::uint64_t>(commands.closed().number));
    write_command(command, commands.closed(), *outgoing.add_commands());
  }
  if (look_from_) outgoing.set_look(static_cast<std::uint32_t>(look_->tenths + 1));
  outgoing.set_wants_stream(fallback_.wants_stream());
  outgoing.set_budget(congestion_.budget().value_or(0));
  outgoing.set_follow(number_of(camera.follow));
  if (camera.roam) {
    outgoing.set_focus_x(static_cast<std::int32_t>(std::lround(camera.roam->x)));
    outgoing.set_focus_y(static_cast<std::int32_t>(std::lround(camera.roam->y)));
  }

  const Sent sent{.at = now, .due = due.value_or(now), .commands_end = queue.pushed()};
  const bool by_stream = fallback_.wants_stream() && stream_.is_open();
  if (by_stream) seal_and_send(outgoing, Carrier::stream, sent);
  if (!by_stream || ++packets_sent_ % packets_per_trial == 0)
    seal_and_send(outgoing, Carrier::udp, sent);
}

void PacketChannel::seal_and_send(proto::ClientPacket& packet, Carrier carrier, Sent sent) {
  if (carrier == Carrier::udp && answers_left_ > 0) {
    --answers_left_;
    packet.set_answer(challenge_);
  }
  sent.number = seal_.next_number();
  sent_[sent.number % sent_.size()] = sent;
  packet.SerializeToString(&payload);
  seal_.seal(payload, sealed);
  if (carrier == Carrier::udp) {
    stats_.bytes_up += sealed.size();
    outlet_.send_datagram(sealed);
  } else {
    proto::ClientMessage message;
    message.set_datagram(sealed);
    stream_.send(message);
  }
}

}  // namespace fracas
