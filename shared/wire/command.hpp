// A player's input for one tick, and the queue that decides on which tick it applies. The room and
// the client's prediction use the same queue, so they agree about late input too.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "shared/sim/event.hpp"
#include "shared/wire/room_tick.hpp"

namespace fracas {

namespace proto {
class Command;
}

struct Command {
  RoomTick room_tick;
  std::optional<Move> move;
  std::optional<Attack> attack;
  bool pick = false;

  bool operator==(const Command&) const = default;
  bool is_empty() const { return !move && !attack && !pick; }
};

void write_command(const Command& command, RoomTick packet_tick, proto::Command& message);
// Any message gives a command that is safe to apply.
[[nodiscard]] Command read_command(const proto::Command& message, RoomTick packet_tick);

void append_events(const Command& command, PlayerId player, std::vector<Event>& events);

// Commands in order. They are numbered from 0 as they come.
class CommandQueue {
 public:
  const std::vector<Command>& waiting() const { return waiting_; }
  std::uint32_t taken() const { return taken_; }
  std::uint32_t pushed() const { return taken_ + static_cast<std::uint32_t>(waiting_.size()); }

  // Commands that wait for a later room tick than this one's are brought forward to it.
  void push(const Command& command);

  // One tick's worth: all that is due and can share a tick without losing a press.
  Command take(RoomTick room_tick);

  // Forgets the commands with a number below `count`.
  void skip_to(std::uint32_t count);

 private:
  std::vector<Command> waiting_;
  std::uint32_t taken_ = 0;
};

}  // namespace fracas
