#include "shared/wire/command.hpp"

#include <algorithm>

#include "proto/wire.pb.h"
#include "shared/pack/skill.hpp"

namespace fracas {
namespace {

constexpr std::uint32_t move_codes = 36;

// A move may replace another only if no press of jump or hook, and no tap of a direction, goes with
// it.
bool can_share_tick(const Command& first, const Command& second) {
  const bool loses_move =
      first.move && second.move &&
      (first.move->jump != second.move->jump || first.move->hook != second.move->hook ||
       (first.move->direction != Direction{} && second.move->direction == Direction{}));
  return !loses_move && !(first.attack && second.attack) && !(first.pick && second.pick);
}

}  // namespace

void write_command(const Command& command, RoomTick packet_tick, proto::Command& message) {
  message.set_age((packet_tick - command.room_tick).count());
  if (const auto& move = command.move) {
    message.set_move(static_cast<std::uint32_t>((move->direction.x + 1) +
                                                3 * (move->direction.y + 1) + (move->jump ? 9 : 0) +
                                                (move->hook ? 18 : 0) + 1));
  }
  if (const auto& attack = command.attack) {
    message.set_skill(static_cast<std::uint32_t>(number_of(attack->skill) + 1));
    if (attack->aim) message.set_aim(static_cast<std::uint32_t>(wrapped(*attack->aim).tenths + 1));
    message.set_rewind(static_cast<std::uint32_t>(attack->rewind.count()));
  }
  message.set_pick(command.pick);
}

Command read_command(const proto::Command& message, RoomTick packet_tick) {
  Command command{.room_tick = packet_tick - Ticks{message.age()}, .pick = message.pick()};
  if (message.move() != 0 && message.move() <= move_codes) {
    const auto code = static_cast<std::int32_t>(message.move() - 1);
    command.move = Move{{code % 3 - 1, code / 3 % 3 - 1}, code % 18 >= 9, code >= 18};
  }
  if (message.skill() != 0 && message.skill() <= max_skills) {
    Attack attack{.skill = static_cast<SkillId>(message.skill() - 1)};
    if (message.aim() != 0) {
      attack.aim = Angle{static_cast<std::int32_t>((message.aim() - 1) % full_turn)};
    }
    attack.rewind = Ticks{std::min<std::uint32_t>(message.rewind(), longest_rewind.count())};
    command.attack = attack;
  }
  return command;
}

void append_events(const Command& command, PlayerId player, std::vector<Event>& events) {
  if (command.move) events.push_back({player, *command.move});
  if (command.attack) events.push_back({player, *command.attack});
  if (command.pick) events.push_back({player, Pick{}});
}

void CommandQueue::push(const Command& command) {
  for (Command& earlier : waiting_)
    earlier.room_tick = std::min(earlier.room_tick, command.room_tick);
  waiting_.push_back(command);
}

Command CommandQueue::take(RoomTick room_tick) {
  Command merged{.room_tick = room_tick};
  std::uint32_t count = 0;
  for (const Command& command : waiting_) {
    if (command.room_tick > room_tick || !can_share_tick(merged, command)) break;
    if (command.move) merged.move = command.move;
    if (command.attack) {
      // It still means the moment that its player saw.
      merged.attack = command.attack;
      const Ticks lateness{std::min<std::int64_t>(room_tick.number - command.room_tick.number,
                                                  longest_rewind.count())};
      merged.attack->rewind = std::min(command.attack->rewind + lateness, longest_rewind);
    }
    merged.pick = merged.pick || command.pick;
    ++count;
  }
  skip_to(taken_ + count);
  return merged;
}

void CommandQueue::skip_to(std::uint32_t count) {
  const auto skipped = static_cast<std::int32_t>(count - taken_);
  if (skipped <= 0) return;
  waiting_.erase(waiting_.begin(),
                 waiting_.begin() + std::min<std::ptrdiff_t>(skipped, std::ssize(waiting_)));
  taken_ = count;
}

}  // namespace fracas
