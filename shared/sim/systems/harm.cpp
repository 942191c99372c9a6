#include "shared/sim/systems/harm.hpp"

#include <algorithm>

namespace fracas {
namespace {

void report_blow(Step& step, OutcomeType type, const Entity& target, const Blow& blow,
                 std::int32_t amount) {
  report(step, {.type = type,
                .actor = blow.by,
                .target = party_of(step.world, target),
                .skill = blow.skill,
                .hazard = blow.hazard,
                .amount = amount,
                .at = target.position});
}

void count_one(std::int32_t& count) { count = std::min(count + 1, largest_count); }

}  // namespace

bool harm(Step& step, Entity& target, const Blow& blow) {
  const Tick now = step.world.tick;
  const bool by_player = blow.by.player != PlayerId::none;
  if (!in_play(target) || is_over(step.world)) return false;
  if (now < target.shielded_until || (!by_player && now < target.guarded_until)) return false;

  knock(step, target, blow.knockback);
  const std::int32_t taken = std::min(blow.damage, target.hp);
  if (taken == 0) return true;
  target.hp -= taken;
  target.hurt_at = now;
  if (!by_player && target.kind == step.pack.player_kind) {
    target.guarded_until = now + step.pack.rules.invincibility;
  }
  report_blow(step, OutcomeType::hit, target, blow, taken);
  if (target.hp == 0) defeat(step, target, blow);
  return true;
}

void strike(Step& step, Entity& target, const Entity& attacker, SkillId skill_id, Vec toward) {
  if (step.predicting) return;
  const Skill& skill = step.pack[skill_id];
  const Party by = party_behind(step.world, attacker);
  const std::int64_t damage = std::int64_t{skill.damage.value_or(step.pack[by.kind].damage)} *
                              attacker.damage.at(step.world.tick) / TimedEffect::whole;
  harm(step, target,
       {.by = by,
        .skill = skill_id,
        .damage = skill.lethal ? target.hp : static_cast<std::int32_t>(damage),
        .knockback = along(angle_of(toward), skill.knockback)});
}

void defeat(Step& step, Entity& target, const Blow& blow) {
  World& world = step.world;
  if (is_over(world)) return;
  target.hp = 0;
  target.velocity = {};
  target.swing = Swing::none;
  report_blow(step, OutcomeType::defeat, target, blow, 0);
  step.defeated.push_back(target.id);

  award(step, blow.by.player, step.pack[target.kind].score);
  Player* victor = find_player(world, blow.by.player);
  if (victor && step.pack[target.kind].role != Role::obstacle) count_one(victor->defeats);

  if (target.kind != step.pack.player_kind) {
    target.removed = true;
    return;
  }
  Player& fallen = *find_player(world, target.player);
  count_one(fallen.falls);
  if (step.pack.rules.respawn == Respawn::after_delay || is_warm_up(world.match)) {
    fallen.respawn_at = world.tick + step.map.respawn_delay;
  }
}

void knock(const Step& step, Entity& body, Vec knockback) {
  const Motion& motion = step.pack[body.kind].motion;
  if (knockback == Vec{}) return;
  if (!std::holds_alternative<Walk>(motion) && !std::holds_alternative<Fly>(motion)) return;
  // A blow along the ground lifts a little, or the next step's friction would swallow it.
  if (body.grounded) knockback.y = std::min(knockback.y, -magnitude(knockback.x) / 2);
  body.velocity = within_top_speed(body.velocity + knockback);
  body.rising = false;
  body.grounded = body.grounded && knockback.y >= Fixed{};
}

Party party_behind(const World& world, const Entity& attacker) {
  if (attacker.source == EntityId::none) return party_of(world, attacker);
  return {attacker.source, attacker.source_kind, attacker.player,
          std::string{name_of(world, attacker.source)}};
}

}  // namespace fracas
