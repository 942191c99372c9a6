#include "shared/wire/extrapolation.hpp"

#include <algorithm>

#include "shared/sim/queries.hpp"

namespace fracas {
namespace {

Fixed gravity_on(const EntityState& state, const Pack& pack) {
  if (state.skill == SkillId::none || pack[state.kind].role != Role::projectile) return {};
  const auto* shot = std::get_if<Shot>(&pack[state.skill].effect);
  return shot ? shot->gravity : Fixed{};
}

}  // namespace

EntityState extrapolated(const EntityVersion& version, RoomTick to, const Pack& pack) {
  EntityState state = version.state;
  // The bound keeps the sums below within 64 bits.
  const std::int64_t ticks = std::clamp(to - version.since, Ticks{0}, longest_match).count();
  const std::int64_t gravity = gravity_on(state, pack).units;
  const auto [x, y] = state.position;
  state.position = {
      within_world(x.units + state.velocity.x.units * ticks),
      within_world(y.units + state.velocity.y.units * ticks + gravity * (ticks * (ticks + 1) / 2))};
  state.velocity.y = within_world(state.velocity.y.units + gravity * ticks);
  return state;
}

EntityState state_at(const EntityVersion& version, RoomTick room_tick, const Pack& pack) {
  return is_predicted(pack[version.state.kind]) ? extrapolated(version, room_tick, pack)
                                                : version.state;
}

bool still_holds(const EntityVersion& earlier, const EntityVersion& now, const Pack& pack) {
  if (is_predicted(pack[now.state.kind]))
    return extrapolated(earlier, now.since, pack) == now.state;
  return now.state.velocity == Vec{} && earlier.state == now.state;
}

}  // namespace fracas
