#include "server/bots/combat.hpp"

#include <algorithm>

namespace fracas::bots {
namespace {

constexpr std::size_t foes_considered = 4;
constexpr std::int32_t longest_lead = 90;  // ticks

const Shot* held_shot(const Situation& situation) {
  if (situation.self.skill == SkillId::none) return nullptr;
  return std::get_if<Shot>(&situation.pack[situation.self.skill].effect);
}

// Where to point a shot so that it meets the foe, as well as the bot can judge.
Vec meeting_point(const Situation& situation, const Shot& shot, const Entity& foe) {
  const std::int32_t ticks =
      std::min(floor_divide(situation.distance_to(foe.position), shot.speed), longest_lead);
  Vec drift = situation.drift_of(foe);
  if (std::holds_alternative<Walk>(situation.pack[foe.kind].motion)) drift.y = {};  // jumps end
  const auto lead = [&](Fixed speed) {
    return scaled(speed, ticks * situation.tuning.lead_percent, 100);
  };
  const Fixed sag = scaled(std::min(shot.gravity, pixels(4)), ticks * ticks, 2);
  return hitbox_of(situation.pack, foe).core.centre() + Vec{lead(drift.x), lead(drift.y) - sag};
}

// Each gives the aim at which an effect would hit, if it can.
std::optional<Angle> aim_for(const Situation& situation, const Shot& shot, const Entity& foe) {
  const Fixed distance = situation.distance_to(foe.position);
  if (shot.range > Fixed{} && distance > shot.range) return std::nullopt;
  const Vec target = meeting_point(situation, shot, foe);
  if (!shot.direction) return angle_of(target - situation.self.position);
  const Shape projectile = situation.pack[shot.projectile].hitbox + situation.self.position;
  const Shape mark = rectangle(grown(situation.pack[foe.kind].hitbox.bounds(), pixels(2))) + target;
  const Vec path = along(*shot.direction, distance + situation.pack.view.y);
  return sweep(projectile + shot.offset, path, mark) ? shot.direction : std::nullopt;
}

std::optional<Angle> aim_if(bool hits, const Situation& situation, const Entity& foe) {
  return hits ? std::optional{angle_of(foe.position - situation.self.position)} : std::nullopt;
}

std::optional<Angle> aim_for(const Situation& situation, const Area& area, const Entity& foe) {
  const Shape struck = circle(situation.self.position, area.radius);
  return aim_if(overlap(struck, hitbox_of(situation.pack, foe)), situation, foe);
}

std::optional<Angle> aim_for(const Situation& situation, const Beam& beam, const Entity& foe) {
  return aim_if(situation.distance_to(foe.position) < beam.range, situation, foe);
}

std::optional<Angle> aim_for(const Situation& situation, const Cells& cells, const Entity& foe) {
  const Entity& self = situation.self;
  const Box struck = area_of(cells, situation.terrain(), self.position, self.facing);
  return aim_if(contains(struck, foe.position), situation, foe);
}

std::optional<Angle> aim_for(const Situation& /*situation*/, const Hook& /*hook*/,
                             const Entity& /*foe*/) {
  return std::nullopt;
}

// The hardest-hitting skill that is ready and would reach.
std::optional<Attack> best_attack_on(const Situation& situation, const Entity& foe) {
  std::optional<Attack> best;
  std::int32_t most_damage = -1;
  for (std::size_t index = 0; index < situation.pack.skills.size(); ++index) {
    const auto id = static_cast<SkillId>(index);
    const Skill& skill = situation.pack[id];
    if (!has_skill(situation.player, id)) continue;
    if (situation.world.tick < situation.player.ready_at[index]) continue;
    const auto* shot = std::get_if<Shot>(&skill.effect);
    const std::int32_t damage =
        skill.damage.value_or(situation.kind().damage) * (shot ? shot->count : 1);
    const std::optional<Angle> aim = std::visit(
        [&](const auto& effect) { return aim_for(situation, effect, foe); }, skill.effect);
    if (aim && damage > most_damage) {
      most_damage = damage;
      best = Attack{id, aim};
    }
  }
  return best;
}

std::vector<const Entity*> nearest_foes_in_sight(const Situation& situation) {
  std::vector<const Entity*> foes = situation.in_view;
  std::erase_if(foes, [&](const Entity* other) { return !situation.can_fight(*other); });
  // A weapon that can't be aimed hits what is in line, which is seldom what is nearest.
  const auto nearness = [&](const Entity* foe) {
    if (foe->id == situation.player.objective.entity) return std::int64_t{0};
    return squared(firing_post(situation, *foe).value_or(foe->position) - situation.self.position);
  };
  std::ranges::stable_sort(foes, {}, nearness);
  foes.resize(std::min(foes.size(), foes_considered));
  std::erase_if(foes, [&](const Entity* foe) { return !situation.sees(foe->position); });
  return foes;
}

}  // namespace

std::optional<Attack> Trigger::consider(const Situation& situation) {
  const Tick now = situation.world.tick;
  const LevelTuning& tuning = situation.tuning;
  const std::vector<const Entity*> foes = nearest_foes_in_sight(situation);
  if (!had_target_ && !foes.empty()) ready_at_ = std::max(ready_at_, now + tuning.reaction);
  had_target_ = !foes.empty();
  if (now < ready_at_) return std::nullopt;

  for (const Entity* foe : foes) {
    std::optional<Attack> attack = best_attack_on(situation, *foe);
    if (!attack) continue;
    // The sum of two draws: small errors are common and large ones rare.
    const std::int32_t most = tuning.aim_error.tenths;
    const std::int32_t error = situation.random.below(most + 1);
    attack->aim->tenths += error - situation.random.below(most + 1);
    // One hand: it doesn't juggle weapons to get around their cooldowns.
    const Ticks busy = std::min(situation.pack[attack->skill].cooldown, Ticks{30});
    ready_at_ = now + busy + situation.up_to(tuning.fire_pause);
    return attack;
  }
  return std::nullopt;
}

bool has_aimed_weapon(const Situation& situation) {
  if (situation.self.skill == SkillId::none) return false;
  const Shot* shot = held_shot(situation);
  return shot ? !shot->direction
              : std::holds_alternative<Beam>(situation.pack[situation.self.skill].effect);
}

std::optional<Vec> firing_post(const Situation& situation, const Entity& foe) {
  const Shot* shot = held_shot(situation);
  if (!shot || !shot->direction) return std::nullopt;
  const Vec way = along(*shot->direction, pixels(1));
  const Vec in_line = meeting_point(situation, *shot, foe) - shot->offset;
  const Vec here = situation.self.position;
  if (magnitude(way.y) > magnitude(way.x)) return Vec{in_line.x, here.y};
  // Well back, with a lane of its own so that bots don't hide one another.
  const Box view = view_around(situation.pack, situation.world.match, here);
  const Fixed depth = scaled(view.width(), 2 + number_of(situation.player.id) % 5, 24);
  const Fixed x = way.x > Fixed{} ? view.left + depth : view.right - depth;
  return Vec{x, in_line.y};
}

}  // namespace fracas::bots
