#include "server/room/client_channel.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>

#include "proto/wire.pb.h"

namespace fracas {
namespace {

// Four times what an honest client sends, which leaves room for the burst after a stall.
constexpr Rate packet_rate{300, std::chrono::seconds{2}};
constexpr double ping_smoothing = 0.1;
constexpr Ticks probe_interval{15};
constexpr std::chrono::seconds probe_patience{1};
// A `proto::ServerPacket` spends so many bytes on saying that the rest is a probe.
constexpr std::size_t probe_overhead = 3;

// Memory that all of a thread's channels reuse.
struct PacketBuffers {
  proto::ClientPacket received;
  proto::ServerPacket draft;
  std::string payload;
  std::string datagram;

  proto::ServerPacket& new_draft() {
    draft.Clear();
    return draft;
  }

  const std::string& seal_draft(Seal& seal) {
    draft.SerializeToString(&payload);
    seal.seal(payload, datagram);
    return datagram;
  }
};

PacketBuffers& packet_buffers() {
  thread_local PacketBuffers buffers;
  return buffers;
}

ViewRequest view_request_in(const proto::ClientPacket& packet) {
  const auto length = [](std::int32_t count) {
    constexpr std::int32_t limit = farthest.units / units_per_pixel / 2;
    return pixels(std::clamp(count, -limit, limit));
  };
  ViewRequest request{PlayerId{packet.follow()}};
  if (packet.has_focus_x()) request.roam = Vec{length(packet.focus_x()), length(packet.focus_y())};
  return request;
}

}  // namespace

ClientChannel::ClientChannel(RoomContext& room, const Applicant& applicant,
                             PacketNumber first_packet)
    : room_(room),
      stream_(room, applicant.connection),
      stream_address_(applicant.address),
      is_relayed_(applicant.is_relayed),
      seal_(Side::server, applicant.connection, applicant.secret, first_packet) {}

std::optional<int> ClientChannel::ping_ms() const {
  return ping_ms_ ? std::optional{static_cast<int>(std::lround(*ping_ms_))} : std::nullopt;
}

bool ClientChannel::receive(std::string_view datagram, const std::optional<Address>& from,
                            ReliableOutcomes& reliable) {
  PacketBuffers& buffers = packet_buffers();
  const proto::ClientPacket& packet = buffers.received;
  // Only what has opened counts against the rate, so a forger can't use up a player's share.
  const std::optional<PacketNumber> number = seal_.open(datagram, buffers.payload);
  if (!number || !packets_.take(packet_rate, room_.clock.now()) ||
      !buffers.received.ParseFromString(buffers.payload)) {
    ++room_.counters.packets_rejected;
    return false;
  }
  ++room_.counters.packets_received;
  if (from) verify_address({*from, datagram.size(), *number, packet.answer()});
  if (*number < heard_) return true;  // a newer one has said all that this does
  take_acknowledgement(packet, reliable);
  take_input(packet, *number);
  return true;
}

void ClientChannel::verify_address(const Path::Arrival& arrival) {
  const auto challenge = path_.hear(arrival, [&] { return room_.random.next(); });
  if (arrival.from == path_.verified()) datagram_heard_at_ = room_.clock.now();
  if (!challenge) return;
  PacketBuffers& buffers = packet_buffers();
  buffers.new_draft().set_challenge(*challenge);
  const std::string& datagram = buffers.seal_draft(seal_);
  assert(datagram.size() == challenge_bytes);
  room_.outlet.send_datagram(arrival.from, datagram);
}

void ClientChannel::take_acknowledgement(const proto::ClientPacket& packet,
                                         ReliableOutcomes& reliable) {
  const std::optional<RoomTick> seen = snapshots_.acknowledge(packet.snapshot(), reliable);
  if (!seen) return;
  seen_ = *seen;
  const std::chrono::duration<double, std::milli> round_trip =
      room_.clock.now() - room_.clock.time_of(seen_);
  const double ping_ms = std::max(0.0, round_trip.count() - packet.held_ms());
  ping_ms_ = std::lerp(ping_ms_.value_or(ping_ms), ping_ms, ping_smoothing);
}

void ClientChannel::take_input(const proto::ClientPacket& packet, PacketNumber number) {
  const std::optional<std::uint32_t> late = input_.accept(packet, room_.clock.room_tick(), seen_);
  if (!late) {
    ++room_.counters.packets_rejected;
    return;
  }
  room_.counters.late_commands += *late;
  if (heard_ != 0 && !packet.wants_stream()) {
    const std::uint64_t lost = std::min(number - heard_ - 1, ReplayWindow::width);
    lost_ += lost;
    room_.counters.packets_lost += lost;
  }
  heard_ = number;
  heard_on_ = room_.clock.room_tick();
  heard_at_ = room_.clock.now();
  wants_stream_ = packet.wants_stream();
  view_request_ = view_request_in(packet);
  budget_.set(packet.budget());
}

bool ClientChannel::is_due_a_snapshot() const {
  return room_.clock.room_tick() >= next_snapshot_on_ && stream_.has_pack() && heard_ != 0 &&
         (uses_stream() || path_.verified()) && budget_.allowance(room_.clock.room_tick()) > 0;
}

void ClientChannel::send_snapshot(SnapshotCache& cache, const Viewpoint& viewpoint,
                                  const MatchState& match_state, const ReliableOutcomes& reliable,
                                  SnapshotScratch& scratch) {
  const RoomClock& clock = room_.clock;
  PacketBuffers& buffers = packet_buffers();
  proto::ServerPacket& packet = buffers.new_draft();
  snapshots_.write(
      seal_.next_number(), cache, viewpoint, match_state, reliable, scratch,
      *packet.mutable_snapshot(),
      budget_.allowance(clock.room_tick()) - (max_datagram_bytes - max_snapshot_bytes));
  packet.set_heard(heard_);
  packet.set_heard_age(
      static_cast<std::uint32_t>(std::min(clock.room_tick() - heard_on_, Ticks{9999}).count()));
  packet.set_held_ms(static_cast<std::uint32_t>(std::clamp<std::int64_t>(
      std::chrono::round<std::chrono::milliseconds>(clock.now() - heard_at_).count(), 0, 9999)));
  packet.set_lost(static_cast<std::uint32_t>(lost_ % 128));
  const std::string& datagram = buffers.seal_draft(seal_);
  budget_.spend(datagram.size(), clock.room_tick());

  if (uses_stream()) {
    proto::ServerMessage message;
    message.set_datagram(datagram);
    room_.outlet.send_snapshot(stream_.connection(), message.SerializeAsString());
    probe();
  } else {
    room_.outlet.send_datagram(*path_.verified(), datagram);
  }
  next_snapshot_on_ = clock.room_tick() + packet_interval;
  ++room_.counters.snapshots_sent;
}

// Shows a client on the stream that UDP carries the largest datagram, both ways.
void ClientChannel::probe() {
  const RoomClock& clock = room_.clock;
  if (!path_.verified() || clock.room_tick() < next_probe_on_ ||
      clock.now() - datagram_heard_at_ > probe_patience) {
    return;
  }
  next_probe_on_ = clock.room_tick() + probe_interval;
  PacketBuffers& buffers = packet_buffers();
  buffers.new_draft().mutable_probe()->resize(max_payload_bytes - probe_overhead);
  room_.outlet.send_datagram(*path_.verified(), buffers.seal_draft(seal_));
}

}  // namespace fracas
