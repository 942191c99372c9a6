// Sealed packets from clients, whether they come as datagrams or on the stream.
#include <algorithm>
#include <cassert>
#include <cmath>

#include "server/room/state.hpp"
#include "shared/base/prefetch.hpp"

namespace fracas {
namespace {

// Four times what an honest client sends, which leaves room for the burst after a stall.
constexpr Rate packet_rate{300, std::chrono::seconds{2}};
constexpr double ping_smoothing = 0.1;

void challenge_new_address(RoomState& room, Seat& seat, const Path::Arrival& arrival) {
  Session& session = *seat.session;
  const std::optional<std::uint64_t> challenge =
      session.path.hear(arrival, [&] { return draw(room); });
  if (arrival.from == session.path.verified()) {
    seat.address = arrival.from;
    session.datagram_heard_at = room.now;
  }
  if (!challenge) return;
  room.server_packet.Clear();
  room.server_packet.set_challenge(*challenge);
  seal_packet(room, session);
  assert(room.datagram.size() == challenge_bytes);
  room.outlet.send_datagram(arrival.from, room.datagram);
}

void take_acknowledgement(RoomState& room, Seat& seat, const proto::ClientPacket& packet) {
  Session& session = *seat.session;
  const std::optional<Beat> seen = session.snapshots.acknowledge(packet.snapshot(), seat.notices);
  if (!seen) return;
  session.seen = *seen;
  const std::chrono::duration<double, std::milli> round_trip = room.now - room.time_of(*seen);
  const double ping_ms = std::max(0.0, round_trip.count() - packet.held_ms());
  session.ping_ms = std::lerp(session.ping_ms.value_or(ping_ms), ping_ms, ping_smoothing);
}

void take_view(Session& session, const proto::ClientPacket& packet) {
  const auto length = [](std::int32_t count) {
    constexpr std::int32_t limit = farthest.units / units_per_pixel / 2;
    return pixels(std::clamp(count, -limit, limit));
  };
  session.follow = PlayerId{packet.follow()};
  session.roam.reset();
  if (packet.has_focus_x()) session.roam = Vec{length(packet.focus_x()), length(packet.focus_y())};
}

}  // namespace

void receive_packet(RoomState& room, Seat& seat, std::string_view datagram,
                    const std::optional<Address>& from) {
  prefetch(&seat);
  Session& session = *seat.session;
  proto::ClientPacket& packet = room.client_packet;
  // Only what has opened counts against the rate, so a forger can't use up a player's share.
  const std::optional<PacketNumber> number = session.seal.open(datagram, room.payload);
  if (!number || !session.packets.take(packet_rate, room.now) ||
      !packet.ParseFromString(room.payload)) {
    ++room.counters.packets_rejected;
    return;
  }
  ++room.counters.packets_received;
  seat.heard_at = room.now;
  if (from) challenge_new_address(room, seat, {*from, datagram.size(), *number, packet.answer()});
  if (*number < session.heard) return;  // a newer one has said all that this does

  take_acknowledgement(room, seat, packet);
  const std::optional<std::uint32_t> late = session.intake.accept(packet, room.beat, session.seen);
  if (!late) {
    ++room.counters.packets_rejected;
    return;
  }
  room.counters.late_commands += *late;
  if (session.heard != 0 && !packet.wants_stream()) {
    const std::uint64_t lost = std::min(*number - session.heard - 1, ReplayWindow::width);
    session.lost += lost;
    room.counters.packets_lost += lost;
  }
  session.heard = *number;
  session.heard_on = room.beat;
  session.heard_at = room.now;
  session.wants_stream = packet.wants_stream();
  take_view(session, packet);
}

void seal_packet(RoomState& room, Session& session) {
  room.server_packet.SerializeToString(&room.payload);
  session.seal.seal(room.payload, room.datagram);
}

}  // namespace fracas
