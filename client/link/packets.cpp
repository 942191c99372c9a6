// Sealed packets to and from the server, and what they tell about the network.
#include <algorithm>
#include <cmath>
#include <utility>

#include "client/link/state.hpp"

namespace fracas {
namespace {

constexpr int answers_to_a_challenge = 3;
// While the stream carries the packets, every so-many goes by UDP too, to see if it works again.
constexpr std::uint32_t packets_per_trial = 4;
constexpr double ping_smoothing = 0.1;
constexpr double loss_smoothing = 0.01;
constexpr Duration send_interval = std::chrono::duration_cast<Duration>(packet_interval);

void note_losses(LinkState& link, double& rate, std::uint64_t lost) {
  if (link.channel->fallback.wants_stream()) return;
  if (lost > 0) link.channel->clock.note_loss(link.now);
  // As if each lost packet had been counted by itself, and then the one that came.
  rate = 1 - (1 - rate) * std::pow(1 - loss_smoothing, static_cast<double>(lost));
  rate *= 1 - loss_smoothing;
}

void note_ping(NetStats& stats, Duration round_trip, std::uint32_t held_ms) {
  const double ping_ms =
      std::max(0.0, std::chrono::duration<double, std::milli>(round_trip).count() - held_ms);
  if (stats.snapshots == 0) stats.ping_ms = ping_ms;
  stats.jitter_ms = std::lerp(stats.jitter_ms, std::abs(ping_ms - stats.ping_ms), ping_smoothing);
  stats.ping_ms = std::lerp(stats.ping_ms, ping_ms, ping_smoothing);
}

void take_acknowledgement(LinkState& link, Beat beat, Carrier carrier) {
  Channel& channel = *link.channel;
  const proto::ServerPacket& packet = link.server_packet;
  if (packet.heard() <= channel.heard) return;
  channel.heard = packet.heard();
  if (carrier == Carrier::udp) channel.fallback.trust(link.now);
  note_losses(link, link.stats.loss_up,
              (packet.lost() - std::exchange(channel.lost_up, packet.lost())) % 128);
  if (channel.look_from != 0 && channel.heard >= channel.look_from) channel.look.reset();

  const Channel::SentPacket& sent = channel.sent[channel.heard % channel.sent.size()];
  if (sent.number != channel.heard) return;
  channel.commands_heard = sent.commands_end;
  channel.clock.note_delivery({beat.number - packet.heard_age() + 1}, sent.due);
  note_ping(link.stats, link.now - sent.at, packet.held_ms());
}

void note_snapshot(LinkState& link, const Snapshot& snapshot, Carrier carrier) {
  Channel& channel = *link.channel;
  take_acknowledgement(link, snapshot.beat, carrier);
  channel.clock.note_arrival(snapshot.beat, link.now);
  channel.pilot.settle(snapshot.facts.commands_taken);
  channel.snapshot_at = link.now;
  if (static_cast<std::int32_t>(snapshot.facts.messages_sent - channel.messages_received) <= 0) {
    channel.stream_good_at = link.now;
  }
  link.next_notice = channel.reader->next_notice();
  if (snapshot.facts.own || snapshot.facts.match_number > 1) link.welcome.set_may_choose(false);

  NetStats& stats = link.stats;
  ++stats.snapshots;
  stats.last_snapshot_at = link.now;
  stats.on_stream = carrier == Carrier::stream;
  stats.others_visible = static_cast<std::size_t>(
      std::ranges::count(snapshot.sightings, link.pack->player_kind, &Sighting::kind));
  if (link.settings.lean) return;
  link.staging.take(snapshot, channel.reader->lens());
  if (snapshot.facts.own) link.scoreboard.correct(snapshot.facts.own->player);
}

void take_snapshot(LinkState& link, PacketNumber number, Carrier carrier) {
  Channel& channel = *link.channel;
  if (!channel.reader) return;
  const std::string& bytes = link.server_packet.snapshot();
  if (const Snapshot* newest = channel.reader->newest()) {
    if (number < newest->number) return;
  } else if (SnapshotReader::beat_if_whole(bytes) < channel.first_beat) {
    return;  // it is of the pack before
  }
  if (channel.reader->read(number, bytes)) {
    note_snapshot(link, *channel.reader->newest(), carrier);
  } else {
    ++link.stats.decode_errors;
  }
}

void fill_packet(LinkState& link) {
  Channel& channel = *link.channel;
  proto::ClientPacket& packet = link.client_packet;
  packet.Clear();
  if (const Snapshot* snapshot = link.snapshot()) {
    packet.set_snapshot(snapshot->number);
    packet.set_held_ms(static_cast<std::uint32_t>((link.now - channel.snapshot_at) /
                                                  std::chrono::milliseconds{1}));
  }
  const CommandQueue& queue = channel.pilot.queue();
  const std::uint32_t first = std::max(channel.commands_heard, queue.taken());
  packet.set_first_command(first);
  const Beat beat = channel.pilot.closed();
  for (const Command& command : std::span(queue.waiting()).subspan(first - queue.taken())) {
    packet.set_beat(static_cast<std::uint64_t>(beat.number));
    write_command(command, beat, *packet.add_commands());
  }
  if (channel.look) {
    packet.set_look(static_cast<std::uint32_t>(channel.look->tenths + 1));
    if (channel.look_from == 0) channel.look_from = channel.seal.next_number();
  }
  packet.set_wants_stream(channel.fallback.wants_stream());
  packet.set_follow(number_of(link.follow));
  if (link.roam) {
    packet.set_focus_x(static_cast<std::int32_t>(std::lround(link.roam->x)));
    packet.set_focus_y(static_cast<std::int32_t>(std::lround(link.roam->y)));
  }
}

void seal_and_send(LinkState& link, Carrier carrier, Instant due) {
  Channel& channel = *link.channel;
  if (carrier == Carrier::udp && channel.answers_left > 0) {
    --channel.answers_left;
    link.client_packet.set_answer(channel.challenge);
  }
  const PacketNumber number = channel.seal.next_number();
  channel.sent[number % channel.sent.size()] = {number, link.now, due,
                                                channel.pilot.queue().pushed()};
  link.client_packet.SerializeToString(&link.payload);
  channel.seal.seal(link.payload, link.datagram);
  if (carrier == Carrier::udp) {
    link.stats.bytes_up += link.datagram.size();
    link.outlet.send_datagram(link.datagram);
  } else {
    proto::ClientMessage message;
    message.set_datagram(link.datagram);
    send(link, message);
  }
}

}  // namespace

void receive_packet(LinkState& link, std::string_view datagram, Carrier carrier) {
  Channel& channel = *link.channel;
  proto::ServerPacket& packet = link.server_packet;
  const PacketNumber highest = channel.seal.window().highest();
  const std::optional<PacketNumber> number = channel.seal.open(datagram, link.payload);
  if (!number) return;
  if (!packet.ParseFromString(link.payload)) {
    ++link.stats.decode_errors;
    return;
  }
  link.contact_at = link.now;
  if (highest != 0 && *number > highest)
    note_losses(link, link.stats.loss_down, *number - highest - 1);
  if (packet.challenge() != 0) {
    channel.challenge = packet.challenge();
    channel.answers_left = answers_to_a_challenge;
  } else if (!packet.probe().empty()) {
    channel.fallback.note_probe(link.now);
  } else {
    take_snapshot(link, *number, carrier);
  }
}

void send_packet_if_due(LinkState& link, std::optional<Instant> due) {
  Channel& channel = *link.channel;
  // A press goes out at once, and on a lossy path again on each beat while it can still be in time.
  const std::vector<Command>& commands = channel.pilot.queue().waiting();
  const bool is_urgent = due && !commands.empty() &&
                         channel.commands_heard != channel.pilot.queue().pushed() &&
                         (channel.commands_sent != channel.pilot.queue().pushed() ||
                          (channel.clock.is_lossy() &&
                           channel.pilot.closed() <= commands.back().beat + packet_interval));
  // A frame that comes a little early still sends, or the rate would drop to every third frame.
  if (!is_urgent && link.now < channel.next_send_at - send_interval / 4) return;
  channel.next_send_at = is_urgent || link.now - channel.next_send_at > send_interval
                             ? link.now + send_interval
                             : channel.next_send_at + send_interval;
  channel.commands_sent = channel.pilot.queue().pushed();

  fill_packet(link);
  const bool by_stream = channel.fallback.wants_stream() && link.stream == LinkState::Stream::open;
  if (by_stream) seal_and_send(link, Carrier::stream, due.value_or(link.now));
  if (!by_stream || ++channel.packets_sent % packets_per_trial == 0) {
    seal_and_send(link, Carrier::udp, due.value_or(link.now));
  }
}

}  // namespace fracas
