// Turns one client's packets into events: at most one tick's worth a tick, whatever they claim.
#pragma once

#include <cstdint>
#include <optional>

#include "shared/sim/world.hpp"
#include "shared/wire/command.hpp"

namespace fracas {

namespace proto {
class ClientPacket;
}

class InputBuffer {
 public:
  // After this long without a packet the character stops.
  static constexpr Ticks longest_silence =
      std::chrono::duration_cast<Ticks>(std::chrono::milliseconds{250});

  // `room_tick` is the last that was stepped, and `seen` that of the newest snapshot that the
  // client has acknowledged. Gives how many commands came late; nothing if the packet breaks the
  // rules.
  std::optional<std::uint32_t> accept(const proto::ClientPacket& packet, RoomTick room_tick,
                                      RoomTick seen);

  std::uint32_t commands_taken() const { return queue_.taken(); }

  // The input for the step of `room_tick`. Call it on every room tick, in play or not.
  Command take(RoomTick room_tick);
  // The aim to show, a few times a second and only if it has changed.
  std::optional<Angle> take_look(RoomTick room_tick);
  // The character may hold anything, as when it is new: the next `take` says what is held.
  void restate() { applied_.reset(); }

 private:
  CommandQueue queue_;
  RoomTick heard_at_;
  Move wanted_;
  std::optional<Move> applied_;
  std::optional<Angle> look_;
  RoomTick next_look_at_;
};

}  // namespace fracas
