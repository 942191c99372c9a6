// A script's decisions take effect: one handler for each verb.
#include <algorithm>

#include "shared/base/overloaded.hpp"
#include "shared/sim/systems/harm.hpp"
#include "shared/sim/systems/systems.hpp"

namespace fracas {
namespace {

// Each of these is null where a decision names something that it can't apply to.

Entity* body_of(const Step& step, EntityId id) {
  Entity* entity = find_entity(step.world, id);
  return entity && in_play(*entity) && step.pack[entity->kind].role != Role::projectile ? entity
                                                                                        : nullptr;
}

Player* player_of(const Step& step, EntityId character) {
  const Entity* entity = find_entity(step.world, character);
  if (!entity || entity->removed || entity->kind != step.pack.player_kind) return nullptr;
  return find_player(step.world, entity->player);
}

Party party_or_nobody(const Step& step, EntityId id) {
  const Entity* entity = find_entity(step.world, id);
  return entity ? party_behind(step.world, *entity) : Party{};
}

Team team_or_none(const Step& step, Team team) {
  return is_team(step.pack, team) ? team : Team::none;
}

bool has_room(const Step& step, const Kind& kind, Vec at) {
  if (at != within_world(at)) return false;
  const auto* fly = std::get_if<Fly>(&kind.motion);
  const bool meets_walls = std::holds_alternative<Walk>(kind.motion) ||
                           std::holds_alternative<GridStep>(kind.motion) ||
                           (fly && !fly->through_walls);
  return contains(field_of(step.pack, step.world.match), at) &&
         !(meets_walls && step.map.terrain.touches(kind.hitbox.bounds() + at, Ground::solid));
}

void set_variable_of(const Step& step, const decide::SetVariable& set, std::string_view name) {
  const auto [entity, team] = set.holder;
  const bool exists = entity == EntityId::none
                          ? team == team_or_none(step, team)
                          : team == Team::none && find_entity(step.world, entity);
  if (exists) set_variable(step.world, set.holder, name, set.value);
}

void obey(Step& step, const decide::AddScore& add) {
  if (const Player* player = player_of(step, add.holder.entity))
    award(step, player->id, add.points);
  award(step, add.holder.team, add.points);
}

void obey(Step& step, const decide::SetScore& set) {
  Player* player = player_of(step, set.character);
  if (player && !is_over(step.world)) player->score = std::clamp(set.score, 0, largest_count);
}

void obey(Step& step, const decide::Finish& finish) {
  if (is_over(step.world) || finish.verdict <= Verdict::undecided || finish.verdict > Verdict::lost)
    return;
  const Player* winner = player_of(step, finish.winner.entity);
  declare(step, finish.verdict, winner ? winner->id : PlayerId::none,
          team_or_none(step, finish.winner.team));
}

void obey(Step& step, const decide::Spawn& order) {
  if (index_of(order.kind) >= step.pack.kinds.size()) return;
  const Kind& kind = step.pack[order.kind];
  if (kind.role == Role::player || kind.role == Role::projectile || !has_room(step, kind, order.at))
    return;
  if (Entity* entity = spawn(step, order.kind, order.at))
    entity->team = team_or_none(step, order.team);
}

void obey(Step& step, const decide::MoveTo& order) {
  Entity* body = body_of(step, order.entity);
  if (!body || !has_room(step, step.pack[body->kind], order.at)) return;
  const Vec course = keeps_course(step.pack[body->kind]) ? body->velocity : Vec{};
  set_down(step, *body, order.at);
  body->velocity = course;
  body->carrier = EntityId::none;
  body->born_at = step.world.tick;
}

void obey(Step& step, const decide::Hurt& hurt) {
  if (Entity* body = body_of(step, hurt.entity))
    harm(step, *body, {.by = party_or_nobody(step, hurt.by), .damage = std::max(hurt.amount, 0)});
}

void obey(Step& step, const decide::Heal& heal) {
  if (Entity* body = body_of(step, heal.entity))
    body->hp += std::clamp(heal.amount, 0, step.pack[body->kind].hp - body->hp);
}

void obey(Step& step, const decide::Defeat& order) {
  if (Entity* body = body_of(step, order.entity))
    defeat(step, *body, {.by = party_or_nobody(step, order.by)});
}

void obey(Step& step, const decide::GiveEffect& gift) {
  const auto part = [](std::int32_t ratio, std::int32_t most) {
    return ratio < 0 ? std::nullopt : std::optional{std::min(ratio, most)};
  };
  if (Entity* body = body_of(step, gift.entity)) {
    give_effect(step, *body,
                {std::clamp(Ticks{gift.ticks}, Ticks{}, longest_match),
                 part(gift.speed, TimedEffect::most_speed),
                 part(gift.damage, TimedEffect::most_damage), gift.shield != 0});
  }
}

void obey(Step& step, const decide::GiveSkill& gift) {
  Player* player = player_of(step, gift.character);
  if (!player || index_of(gift.skill) >= step.pack.skills.size()) return;
  player->skills |= skill_bit(gift.skill);
  if (gift.skill != step.pack[step.pack.player_kind].second_skill &&
      !std::holds_alternative<Hook>(step.pack[gift.skill].effect))
    character_of(step.world, *player).skill = gift.skill;
}

void obey(Step& step, const decide::TakeSkill& loss) {
  Player* player = player_of(step, loss.character);
  if (!player || !has_skill(*player, loss.skill)) return;
  player->skills &= ~skill_bit(loss.skill);
  Entity& character = character_of(step.world, *player);
  if (character.skill == loss.skill) character.skill = SkillId::none;
  if (loss.skill == step.pack[character.kind].hook) let_go(character);
}

void obey(Step& step, const decide::Respawn& order) {
  Player* player = player_of(step, order.character);
  if (!player) return;
  drop_prop_of(step, character_of(step.world, *player));
  player->respawn_at = step.world.tick;
}

void obey(Step& step, const decide::Carry& order) {
  const Entity* character = body_of(step, order.character);
  Entity* prop = body_of(step, order.prop);
  if (!character || character->kind != step.pack.player_kind) return;
  if (order.prop == EntityId::none) drop_prop_of(step, *character);
  if (prop && step.pack[prop->kind].role == Role::prop) take_up(step, *character, *prop);
}

void obey(Step& step, const decide::SetObjective& order) {
  const auto& [duty, entity, zone] = order.objective;
  Player* player = player_of(step, order.character);
  if (player && index_of(duty) <= index_of(Duty::guard) &&
      (zone == ZoneId::none || step.map.zone(zone)))
    player->objective = order.objective;
}

void obey(Step& step, const decide::OpenDoor& order) {
  if (const Zone* zone = step.map.zone(order.zone)) step.world.match.open_doors |= zone->door;
}

void obey(Step& step, const decide::CloseDoor& order) {
  if (const Zone* zone = step.map.zone(order.zone)) step.world.match.open_doors &= ~zone->door;
}

void obey(Step& step, const decide::Announce& news) {
  // Each goes to every player, and nobody could read more.
  constexpr std::int32_t most_in_a_tick = 8;
  if (index_of(news.banner) >= step.pack.banners.size()) return;
  if (!step.pack[news.banner].personal && ++step.announcements > most_in_a_tick) return;
  const Entity* subject = find_entity(step.world, news.about.entity);
  report(step, {.type = step.pack[news.banner].personal ? OutcomeType::tell : OutcomeType::announce,
                .actor = party_or_nobody(step, news.about.entity),
                .amount = news.amount,
                .at = subject ? subject->position : Vec{},
                .team = subject ? subject->team : team_or_none(step, news.about.team),
                .banner = news.banner});
}

void obey(Step& step, const decide::RecordTime& run) {
  Player* player = player_of(step, run.character);
  if (!player || run.ticks <= 0 || run.ticks > step.world.tick.number || is_over(step.world))
    return;
  if (player->best_time <= 0 || run.ticks < player->best_time) player->best_time = run.ticks;
  const Entity& character = character_of(step.world, *player);
  report(step, {.type = OutcomeType::run,
                .actor = party_of(step.world, character),
                .amount = run.ticks,
                .at = character.position});
}

}  // namespace

void carry_out(Step& step, const Decision& decision) {
  std::visit(Overloaded{[&](const decide::SetVariable& set) {
                          set_variable_of(step, set, decision.variable);
                        },
                        [&](const auto& verb) { obey(step, verb); }},
             decision.verb);
}

}  // namespace fracas
