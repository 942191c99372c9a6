// Projectiles fly, and end at the first thing on their path.
#include "shared/sim/systems/harm.hpp"
#include "shared/sim/systems/systems.hpp"

namespace fracas {
namespace {

struct FlightEnd {
  TimeOfImpact when;
  Entity* target = nullptr;  // null for a wall
};

std::optional<FlightEnd> first_on_path(const Step& step, const Entity& projectile) {
  const Shape shape = hitbox_of(step.pack, projectile);
  std::optional<FlightEnd> first;
  if (const auto wall = first_wall(step.map, step.world.match, shape, projectile.velocity))
    first = {*wall};

  const Box path = swept(shape.bounds(), projectile.velocity);
  for_each_near(step, path, [&](Entity& target, std::size_t index) {
    if (!is_foe(step.pack, projectile, target)) return;
    // Both moved during the tick, so the sweep is of one relative to the other.
    const Vec origin = step.origin_of(index);
    const auto entry = sweep(shape, projectile.velocity - (target.position - origin),
                             step.pack[target.kind].hitbox + origin);
    if (entry && (!first || *entry < first->when)) first = {*entry, &target};
  });
  return first;
}

void burst(Step& step, const Entity& projectile, Fixed radius, const Entity* already_struck) {
  const Shape blast = circle(projectile.position, radius);
  for_each_near(step, blast.bounds(), [&](Entity& caught, std::size_t) {
    if (&caught == already_struck || !overlap(blast, hitbox_of(step.pack, caught))) return;
    const Vec outward = caught.position - projectile.position;
    if (is_foe(step.pack, projectile, caught)) {
      strike(step, caught, projectile, projectile.skill, outward);
    } else if (caught.id == projectile.source) {
      // One's own blast only throws, which makes it a way to jump.
      knock(step, caught, along(angle_of(outward), step.pack[projectile.skill].knockback));
    }
  });
}

void fly(Step& step, Entity& projectile) {
  const Shot& shot = std::get<Shot>(step.pack[projectile.skill].effect);
  projectile.velocity = within_top_speed(projectile.velocity + Vec{{}, shot.gravity});
  const std::optional<FlightEnd> ending = first_on_path(step, projectile);
  const Vec flown = ending ? part_of(projectile.velocity, ending->when) : projectile.velocity;
  projectile.position = within_world(projectile.position + flown);
  const bool fuse_burnt = shot.blast > Fixed{} && step.world.tick >= projectile.expires_at;
  if (!ending && !fuse_burnt) return;

  projectile.removed = true;
  report(step, {.type = OutcomeType::impact,
                .actor = party_behind(step.world, projectile),
                .target = party_of(step.world, projectile),
                .skill = projectile.skill,
                .at = projectile.position,
                .aim = projectile.aim});
  Entity* target = ending ? ending->target : nullptr;
  if (target) strike(step, *target, projectile, projectile.skill, projectile.velocity);
  if (shot.blast > Fixed{}) burst(step, projectile, shot.blast, target);
}

}  // namespace

void fly_projectiles(Step& step) {
  for (Entity& entity : step.world.entities) {
    if (entity.source != EntityId::none && in_play(entity)) fly(step, entity);
  }
}

}  // namespace fracas
