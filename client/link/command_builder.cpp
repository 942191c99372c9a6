#include "client/link/command_builder.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "shared/base/overloaded.hpp"
#include "shared/sim/queries.hpp"
#include "shared/wire/limits.hpp"

namespace fracas {
namespace {

// The clock only goes back this far when the server has stalled or started again.
constexpr Ticks longest_wait{6};

}  // namespace

std::optional<Angle> aim_of(const Controls& controls, Vec from) {
  return std::visit(Overloaded{[](std::monostate) -> std::optional<Angle> { return std::nullopt; },
                               [](Angle angle) -> std::optional<Angle> { return wrapped(angle); },
                               [&](Point point) -> std::optional<Angle> {
                                 const double radians = std::atan2(point.y - to_pixels(from.y),
                                                                   point.x - to_pixels(from.x));
                                 return wrapped({static_cast<std::int32_t>(
                                     std::lround(radians * full_turn / (2 * std::numbers::pi)))});
                               }},
                    controls.aim);
}

std::optional<RoomTick> CommandBuilder::close(RoomTick room_tick) {
  if (room_tick < closed() - longest_wait) {
    ready_on_ = {};
    draft_.room_tick = room_tick;
  }
  if (room_tick < draft_.room_tick) return std::nullopt;
  const RoomTick first = draft_.room_tick;
  if (!draft_.is_empty()) {
    queue_.push(draft_);
    held_ = draft_.move.value_or(held_);
  }
  draft_ = {.room_tick = room_tick + Ticks{1}};
  return first;
}

void CommandBuilder::steer(const Controls& controls, const Pack& pack, const Sight& sight) {
  if (queue_.waiting().size() >= max_pending_commands) return;
  steer_move(controls);
  // A tick has one attack, and the hook can't wait.
  if (controls.hook && !sight.hooked)
    steer_attack(pack[pack.player_kind].hook, controls, pack, sight);
  steer_attack(controls.attack, controls, pack, sight);
  draft_.pick = draft_.pick || (controls.pick && !picking_);
  picking_ = controls.pick;
}

void CommandBuilder::steer_move(const Controls& controls) {
  Move move{{std::clamp(controls.direction.x, -1, 1), std::clamp(controls.direction.y, -1, 1)},
            controls.jump,
            controls.hook};
  if (const std::optional<Move>& drafted = draft_.move) {
    if (drafted->jump != held_.jump) move.jump = drafted->jump;
    if (drafted->hook != held_.hook) move.hook = drafted->hook;
    if (move.direction == Direction{} && drafted->direction != held_.direction) {
      move.direction = drafted->direction;
    }
  }
  draft_.move = move == held_ ? std::nullopt : std::optional{move};
}

void CommandBuilder::steer_attack(SkillId skill, const Controls& controls, const Pack& pack,
                                  const Sight& sight) {
  if (draft_.attack || !has_skill(sight.player, skill)) return;
  RoomTick& ready_on = ready_on_[index_of(skill)];
  if (draft_.room_tick < ready_on ||
      draft_.room_tick < sight.origin + (sight.player.ready_at[index_of(skill)] - Tick{})) {
    return;
  }
  ready_on = draft_.room_tick + pack[skill].cooldown;
  const double rewind = std::clamp<double>(static_cast<double>(closed().number) - sight.others_at,
                                           0, longest_rewind.count());
  draft_.attack = {skill, aim_of(controls, sight.position), Ticks{std::lround(rewind)}};
}

}  // namespace fracas
