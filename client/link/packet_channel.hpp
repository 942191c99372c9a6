// One connection's sealed packets, by UDP or on the stream, and what they tell about the network.
#pragma once

#include <array>
#include <optional>

#include "client/link/clock.hpp"
#include "client/link/command_builder.hpp"
#include "client/link/congestion_control.hpp"
#include "client/link/fallback.hpp"
#include "client/link/server_stream.hpp"
#include "shared/wire/seal.hpp"

namespace fracas {

namespace proto {
class ClientPacket;
}

enum class Carrier { udp, stream };

// Where the view goes while the own character is out of play.
struct CameraTarget {
  PlayerId follow = PlayerId::none;
  std::optional<Point> roam;
};

class PacketChannel {
 public:
  // A packet that has brought a snapshot. The bytes last until this thread's next `receive`.
  struct Delivery {
    PacketNumber number = 0;
    std::string_view snapshot;
    Carrier carrier = Carrier::udp;
    PacketNumber heard = 0;  // the rest are as in `proto::ServerPacket`
    std::uint32_t heard_age = 0;
    std::uint32_t held_ms = 0;
    std::uint32_t lost = 0;
    std::size_t size = 0;           // of the datagram
    std::uint64_t lost_before = 0;  // of those that the server sent
  };

  PacketChannel(Seal seal, LinkOutlet& outlet, ServerStream& stream, NetStats& stats, Instant now);

  const ClientClock& clock() const { return clock_; }
  bool wants_stream() const { return fallback_.wants_stream(); }
  Instant snapshot_at() const { return snapshot_at_; }
  void set_snapshot_at(Instant time) { snapshot_at_ = time; }

  // Deals with all but snapshots itself.
  [[nodiscard]] std::optional<Delivery> receive(std::string_view datagram, Carrier carrier,
                                                Instant now);
  // Its snapshot was applied, and is of that room tick.
  void accept(const Delivery& delivery, RoomTick room_tick, Instant now);

  // Each frame. UDP is blamed for silence only if `expects_snapshots`.
  void advance(Instant now, bool expects_snapshots);
  // Repeated in each packet until the server has heard it.
  void look(Angle aim);
  // `acknowledged` is the newest snapshot, or 0. `due` is when the room ticks that have just closed
  // began to.
  void send_if_due(const CommandBuilder& commands, PacketNumber acknowledged,
                   const CameraTarget& camera, std::optional<Instant> due, Instant now);

 private:
  struct Sent {
    PacketNumber number = 0;
    Instant at;
    Instant due;  // of the input that it was the first to carry
    std::uint32_t commands_end = 0;
  };

  void take_acknowledgement(const Delivery& delivery, RoomTick room_tick, Instant now);
  void note_losses(double& rate, std::uint64_t lost, Instant now);
  bool is_due(const CommandBuilder& commands, bool has_closed_ticks, Instant now);
  void seal_and_send(proto::ClientPacket& packet, Carrier carrier, Sent sent);

  Seal seal_;
  LinkOutlet& outlet_;
  ServerStream& stream_;
  NetStats& stats_;
  ClientClock clock_;
  Fallback fallback_;
  CongestionControl congestion_;
  std::optional<Duration> round_trip_;
  Instant snapshot_at_;

  std::array<Sent, 128> sent_{};  // by number
  Instant next_send_at_;
  std::uint32_t packets_sent_ = 0;
  std::uint32_t commands_sent_ = 0;
  PacketNumber heard_ = 0;
  std::uint32_t commands_heard_ = 0;
  std::uint32_t lost_up_ = 0;
  std::uint64_t challenge_ = 0;
  int answers_left_ = 0;
  std::optional<Angle> look_;
  std::optional<PacketNumber> look_from_;  // the first packet with it, until that is heard
};

}  // namespace fracas
