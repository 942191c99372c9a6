#include "shared/sim/capture.hpp"

#include <algorithm>

#include "shared/sim/queries.hpp"

namespace fracas {
namespace {

bool is_marching(const Entity& entity, const World& world, const Pack& pack) {
  return std::ranges::any_of(world.marches, [&](const March& march) {
    const Formation& formation = pack[march.formation];
    return number_of(entity.id) - number_of(march.first) <
           std::ssize(formation.rows) * formation.columns;
  });
}

}  // namespace

EntityState state_of(const Entity& entity, const World& world, const Pack& pack) {
  const Kind& kind = pack[entity.kind];
  EntityState state{.id = entity.id,
                    .position = entity.position,
                    .velocity = entity.velocity,
                    .aim = entity.aim,
                    .hp = entity.hp,
                    .kind = entity.kind,
                    .player = entity.player,
                    .team = entity.team,
                    .skill = entity.skill,
                    .strides = entity.strides,
                    .born_at = kind.role == Role::player ? entity.born_at : Tick{},
                    .expires_at = entity.expires_at,
                    .anchor = entity.anchor,
                    .carrier = entity.carrier};
  state.set_if(entity.facing < 0, EntityFlags::faces_left);
  state.set_if(entity.grounded, EntityFlags::grounded);
  state.set_if(is_invincible(entity, world.tick), EntityFlags::invincible);
  state.set_if(is_giving_way(entity, kind, world.tick), EntityFlags::giving_way);
  state.set_if(is_marching(entity, world, pack), EntityFlags::marching);
  state.set_if(entity.swing == Swing::hooked, EntityFlags::hooked);
  state.set_if(entity.speed.at(world.tick) > TimedEffect::whole, EntityFlags::hasted);
  state.set_if(entity.speed.at(world.tick) < TimedEffect::whole, EntityFlags::slowed);
  state.set_if(entity.damage.at(world.tick) > TimedEffect::whole, EntityFlags::empowered);
  return state;
}

Entity entity_of(const EntityState& state) {
  // Only that there is one can be seen, and not how strong it is.
  const auto boost = [&](EntityFlags raised, bool is_lowered) {
    if (!state.is(raised) && !is_lowered) return Boost{};
    return Boost{TimedEffect::whole + (is_lowered ? -1 : 1), never};
  };
  return {.id = state.id,
          .kind = state.kind,
          .player = state.player,
          .team = state.team,
          .position = state.position,
          .velocity = state.velocity,
          .facing = state.is(EntityFlags::faces_left) ? -1 : 1,
          .aim = state.aim,
          .hp = state.hp,
          .skill = state.skill,
          .grounded = state.is(EntityFlags::grounded),
          .born_at = state.born_at,
          .expires_at = state.expires_at,
          .shielded_until = state.is(EntityFlags::invincible) ? never : Tick{},
          .strides = state.strides,
          .swing = state.is(EntityFlags::hooked) ? Swing::hooked : Swing::none,
          .anchor = state.anchor,
          .carrier = state.carrier,
          .speed = boost(EntityFlags::hasted, state.is(EntityFlags::slowed)),
          .damage = boost(EntityFlags::empowered, false)};
}

}  // namespace fracas
