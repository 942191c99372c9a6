#include "shared/sim/systems/step_state.hpp"

#include <algorithm>
#include <utility>

#include "shared/sim/systems/movement.hpp"
#include "shared/sim/systems/slide.hpp"

namespace fracas {
namespace {

bool has_room_for_another(const World& world, Role role) {
  // The reserve keeps a flood of projectiles from locking players out.
  const std::size_t limit = role == Role::player ? max_entities : max_entities - max_players;
  return world.entities.size() < limit && world.match.next_entity < last_entity;
}

void add_points(std::int32_t& score, std::int32_t points) {
  score = static_cast<std::int32_t>(
      std::clamp<std::int64_t>(std::int64_t{score} + points, 0, largest_count));
}

}  // namespace

Entity* create(Step& step, KindId kind_id, Vec at, std::string_view name) {
  World& world = step.world;
  const Kind& kind = step.pack[kind_id];
  if (!has_room_for_another(world, kind.role)) return nullptr;

  Entity entity{.id = world.match.next_entity, .kind = kind_id, .hp = kind.hp};
  world.match.next_entity = EntityId{number_of(entity.id) + 1};
  entity.born_at = world.tick;
  set_down(step, entity, at);
  if (const auto* drift = std::get_if<Drift>(&kind.motion)) {
    entity.velocity = drift->velocity;
    entity.facing = drift->velocity.x < Fixed{} ? -1 : 1;
  }
  if (const auto* shuttle = std::get_if<Shuttle>(&kind.motion)) {
    entity.position = within_world(entity.position + offset_at(*shuttle, world.tick));
  }
  if (kind.role != Role::player && kind.lifetime > Ticks{}) {
    entity.expires_at = world.tick + kind.lifetime;
  }
  if (kind.role == Role::monster && !kind.weapons.empty()) {
    entity.next_attack_at = world.tick + step.pack[kind.weapons.front()].cooldown;
  }
  if (!name.empty()) world.labels.push_back({entity.id, std::string{name}});
  return &world.entities.emplace_back(entity);
}

Entity* spawn(Step& step, KindId kind, Vec at, std::string_view name) {
  Entity* entity = create(step, kind, at, name);
  if (entity) {
    report(step, {.type = OutcomeType::spawn,
                  .actor = party_of(step.world, *entity),
                  .at = entity->position});
  }
  return entity;
}

void set_down(const Step& step, Entity& body, Vec at) {
  const Motion& motion = step.pack[body.kind].motion;
  const Terrain& terrain = step.map.terrain;
  const bool on_grid = std::holds_alternative<GridStep>(motion);
  body.position = within_world(on_grid ? terrain.box_of(terrain.cell_at(at)).centre() : at);
  body.velocity = {};
  body.swing = Swing::none;
  body.grounded = std::holds_alternative<Walk>(motion) &&
                  is_supported(step, hitbox_of(step.pack, body).bounds());
}

Party party_of(const World& world, const Entity& entity) {
  const bool is_projectile = entity.source != EntityId::none;
  return {entity.id, entity.kind, is_projectile ? PlayerId::none : entity.player,
          std::string{name_of(world, entity.id)}};
}

void report(Step& step, Outcome outcome) {
  outcome.tick = step.world.tick;
  step.outcomes.push_back(std::move(outcome));
}

void award(Step& step, PlayerId player_id, std::int32_t points) {
  Player* player = find_player(step.world, player_id);
  if (!player || is_over(step.world)) return;
  add_points(player->score, points);
  award(step, character_of(step.world, *player).team, points);
}

void award(Step& step, Team team, std::int32_t points) {
  if (is_team(step.pack, team) && !is_over(step.world))
    add_points(step.world.match.team_scores[index_of(team) - 1], points);
}

void give_effect(const Step& step, Entity& body, const TimedEffect& effect) {
  const Tick until = step.world.tick + effect.duration;
  if (effect.speed) body.speed = {*effect.speed, until};
  if (effect.damage) body.damage = {*effect.damage, until};
  if (effect.shield) body.shielded_until = until;
}

}  // namespace fracas
