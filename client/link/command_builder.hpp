// Turns the controls of each frame into commands, one for each room tick on which something
// happens.
#pragma once

#include <array>
#include <optional>

#include "client/link/controls.hpp"
#include "shared/wire/command.hpp"

namespace fracas {

// What the player has before their eyes while they act.
struct Sight {
  const Player& player;
  Vec position;     // of the character, when the next command applies
  RoomTick origin;  // the room tick of the match's tick 0
  double others_at = 0;
  bool hooked = false;
};

[[nodiscard]] std::optional<Angle> aim_of(const Controls& controls, Vec from);

class CommandBuilder {
 public:
  // Closes the room ticks up to `room_tick`, and queues the draft if it is for one of them. Gives
  // the first that it closed.
  std::optional<RoomTick> close(RoomTick room_tick);

  // Adds to the draft. A press stays in it, even if it is let go before the room tick closes.
  void steer(const Controls& controls, const Pack& pack, const Sight& sight);

  // The server has applied so many commands.
  void settle(std::uint32_t taken) { queue_.skip_to(std::min(taken, queue_.pushed())); }

  RoomTick closed() const { return draft_.room_tick - Ticks{1}; }
  const Command& draft() const { return draft_; }
  // Those that the server is not known to have applied.
  const CommandQueue& queue() const { return queue_; }

 private:
  void steer_move(const Controls& controls);
  void steer_attack(SkillId skill, const Controls& controls, const Pack& pack, const Sight& sight);

  CommandQueue queue_;
  Command draft_;
  Move held_;  // after the last queued command
  bool picking_ = false;
  std::array<RoomTick, max_skills> ready_on_{};
};

}  // namespace fracas
