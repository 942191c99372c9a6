// Attacks act: one handler for each effect that a skill can have.

#include "shared/sim/systems/harm.hpp"
#include "shared/sim/systems/lag_compensation.hpp"
#include "shared/sim/systems/systems.hpp"

namespace fracas {
namespace {

void report_use(Step& step, const SkillUse& use, Vec to) {
  report(step, {.type = OutcomeType::use,
                .actor = party_of(step.world, use.attacker),
                .skill = use.skill,
                .at = use.attacker.position,
                .to = to,
                .aim = use.aim});
}

// A fan and not a random spray, so that a client predicts each projectile exactly.
Angle bearing_in_fan(const Shot& shot, Angle middle, std::int32_t number) {
  if (shot.count == 1) return middle;
  return {middle.tenths +
          shot.spread.tenths * (2 * number - shot.count + 1) / (2 * shot.count - 2)};
}

void act(Step& step, const SkillUse& use, const Shot& shot) {
  const Entity& attacker = use.attacker;
  const std::int32_t side = shot.direction ? 1 : attacker.facing;
  const Vec muzzle = attacker.position + Vec{shot.offset.x * side, shot.offset.y};
  report_use(step, use, muzzle);
  for (std::int32_t number = 0; number < shot.count; ++number) {
    Entity* projectile = create(step, shot.projectile, muzzle);
    if (!projectile) return;
    projectile->player = attacker.player;
    projectile->team = attacker.team;
    projectile->skill = use.skill;
    projectile->source = attacker.id;
    projectile->source_kind = attacker.kind;
    if (step.world.tick < attacker.damage.until)
      projectile->damage = {attacker.damage.ratio, never};
    projectile->aim = wrapped(bearing_in_fan(shot, shot.direction.value_or(use.aim), number));
    projectile->velocity = along(projectile->aim, shot.speed);
    projectile->facing = projectile->velocity.x < Fixed{} ? -1 : 1;
    if (shot.range > Fixed{}) {
      // It flies in this tick too.
      projectile->expires_at = step.world.tick + Ticks{floor_divide(shot.range - hair, shot.speed)};
    }
  }
}

void act(Step& step, const SkillUse& use, const Area& area) {
  const Vec centre = use.attacker.position;
  const Shape struck = circle(centre, area.radius);
  report_use(step, use, centre);
  LagCompensation{step, use.rewind}.for_each_foe(
      use.attacker, struck.bounds(), [&](Entity& foe, Vec at) {
        if (overlap(struck, step.pack[foe.kind].hitbox + at)) {
          strike(step, foe, use.attacker, use.skill, at - centre);
        }
      });
}

void act(Step& step, const SkillUse& use, const Beam& beam) {
  const Shape tip = circle(use.attacker.position, beam.width / 2);
  const Vec ray = along(use.aim, beam.range);
  TimeOfImpact end =
      first_wall(step.map, step.world.match, tip, ray).value_or(TimeOfImpact{TimeOfImpact::whole});
  Entity* first = nullptr;
  const Box area = grown(swept(tip.bounds(), part_of(ray, end)), pixels(1));
  LagCompensation{step, use.rewind}.for_each_foe(use.attacker, area, [&](Entity& foe, Vec at) {
    const std::optional<TimeOfImpact> entry = sweep(tip, ray, step.pack[foe.kind].hitbox + at);
    if (entry && *entry < end) {
      end = *entry;
      first = &foe;
    }
  });
  report_use(step, use, within_world(use.attacker.position + part_of(ray, end)));
  if (first) strike(step, *first, use.attacker, use.skill, ray);
}

void act(Step& step, const SkillUse& use, const Cells& cells) {
  const Entity& attacker = use.attacker;
  const Box struck = area_of(cells, step.map.terrain, attacker.position, attacker.facing);
  const Vec ahead{hair * attacker.facing, {}};
  // What is struck lies the way the attacker faces, wherever the mouse was.
  report_use(step, {attacker, use.skill, angle_of(ahead)}, attacker.position);
  LagCompensation{step, use.rewind}.for_each_foe(attacker, struck, [&](Entity& foe, Vec at) {
    if (contains(struck, at)) strike(step, foe, attacker, use.skill, ahead);
  });
}

void act(Step& step, const SkillUse& use, const Hook& hook) {
  report_use(step, use, cast_hook(step, use, hook));
}

}  // namespace

void use_skills(Step& step) {
  for (const SkillUse& use : step.uses) {
    std::visit([&](const auto& effect) { act(step, use, effect); }, step.pack[use.skill].effect);
  }
}

}  // namespace fracas
