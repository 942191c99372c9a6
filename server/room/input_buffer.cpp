#include "server/room/input_buffer.hpp"

#include <algorithm>
#include <utility>

#include "proto/wire.pb.h"
#include "shared/wire/limits.hpp"

namespace fracas {
namespace {

// An honest client's commands are never further ahead, unless the server has stalled.
constexpr Ticks longest_lead{60};
// The most of a command's earliness that counts as delay: enough for jitter and one resend.
constexpr Ticks longest_margin{6};
constexpr Ticks look_interval{12};

// Moves it to a room tick that is still to come, and limits how far back its attack may reach.
Command within_reason(Command command, RoomTick next, RoomTick seen) {
  const RoomTick stamped = command.room_tick;
  command.room_tick = std::clamp(stamped, next, next + longest_lead);
  if (command.attack) {
    const Ticks lateness = next - std::clamp(stamped, next - longest_rewind, next);
    const Ticks delay = next - std::max(seen, next - longest_rewind);
    const Ticks allowed =
        delay + std::min(command.room_tick - next, longest_margin) + longest_interpolation;
    command.attack->rewind = std::min({command.attack->rewind + lateness, allowed, longest_rewind});
  }
  return command;
}

}  // namespace

std::optional<std::uint32_t> InputBuffer::accept(const proto::ClientPacket& packet,
                                                 RoomTick room_tick, RoomTick seen) {
  // The packet repeats so many that are here already. A gap makes it wrap to a huge number.
  const std::uint32_t known = queue_.pushed() - packet.first_command();
  const auto count = static_cast<std::uint32_t>(packet.commands_size());
  if (known > count || queue_.waiting().size() + (count - known) > max_pending_commands) {
    return std::nullopt;
  }
  std::uint32_t late = 0;
  for (std::uint32_t i = known; i < count; ++i) {
    const Command command =
        read_command(packet.commands(static_cast<int>(i)), room_tick_from(packet.room_tick()));
    if (command.room_tick <= room_tick) ++late;
    queue_.push(within_reason(command, room_tick + Ticks{1}, seen));
  }
  if (packet.look() != 0) look_ = Angle{static_cast<std::int32_t>((packet.look() - 1) % full_turn)};
  heard_at_ = room_tick;
  return late;
}

Command InputBuffer::take(RoomTick room_tick) {
  Command command = queue_.take(room_tick);
  if (command.move) wanted_ = *command.move;
  // Jump stays as it is, or it would count as pressed again when the client comes back.
  const Move held = room_tick > heard_at_ + longest_silence ? Move{{}, wanted_.jump} : wanted_;
  command.move = held == applied_ ? std::nullopt : std::optional{held};
  applied_ = held;
  return command;
}

std::optional<Angle> InputBuffer::take_look(RoomTick room_tick) {
  if (!look_ || room_tick < next_look_at_) return std::nullopt;
  next_look_at_ = room_tick + look_interval;
  return std::exchange(look_, std::nullopt);
}

}  // namespace fracas
