// What the systems share while one step runs, and the few things that all of them do with it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "shared/geometry/spatial_grid.hpp"
#include "shared/sim/queries.hpp"
#include "shared/sim/systems/broad_phase.hpp"

namespace fracas {

// An attack that was allowed. All are gathered before any acts, so that two who strike each other
// in one tick both land, whoever's event came first.
struct SkillUse {
  Entity attacker;
  SkillId skill = SkillId::none;
  Angle aim;
  Ticks rewind{};
};

// A player's character standing on a platform entity.
struct Footing {
  EntityId character = EntityId::none;
  EntityId platform = EntityId::none;
};

// Nothing here outlasts the step. Until its end entities are only added or marked `removed`, so an
// index into `world.entities` stays good; a reference does only until the next `create`.
struct Step {
  Step(World& stepped, const Pack& rules)
      : world(stepped), pack(rules), map(rules[stepped.match.map]) {}

  World& world;
  const Pack& pack;
  const Map& map;
  std::int32_t announcements = 0;
  bool predicting = false;  // in a client's prediction, where attacks do no harm

  Outcomes outcomes;
  std::vector<SkillUse> uses;
  std::vector<EntityId> pickers;
  std::vector<Footing> footings;
  std::vector<EntityId> defeated;
  std::vector<Contact> contacts;
  std::vector<Vec> origins;    // by index: where each entity stood before it moved
  BroadPhase nearby;           // all in play but projectiles, along their way since `origins`
  bool has_platforms = false;  // among those

  Vec origin_of(std::size_t index) const {
    return index < origins.size() ? origins[index] : world.entities[index].position;
  }
};

// Adds an entity with its kind's full hp. Null when the world is full.
Entity* create(Step& step, KindId kind, Vec at, std::string_view name = {});

// The same, and reports it.
Entity* spawn(Step& step, KindId kind, Vec at, std::string_view name = {});

// Puts a body at rest at a point; on a grid, in the middle of that point's cell.
void set_down(const Step& step, Entity& body, Vec at);

[[nodiscard]] Party party_of(const World& world, const Entity& entity);

// Stamps an outcome with the tick and reports it.
void report(Step& step, Outcome outcome);

// Adds to the score of a player, if they are still there, and of their team.
void award(Step& step, PlayerId player, std::int32_t points);
void award(Step& step, Team team, std::int32_t points);

void give_effect(const Step& step, Entity& body, const TimedEffect& effect);

// Calls `visit(entity, index)` for each entity of that role in play that came near `area` in this
// step.
template <typename Visitor>
void for_each_near(const Step& step, std::optional<Role> role, Box area, Visitor visit) {
  step.nearby.grid_of(role).query(area, [&](std::size_t index) {
    if (in_play(step.world.entities[index])) visit(step.world.entities[index], index);
  });
}

// Of any role.
template <typename Visitor>
void for_each_near(const Step& step, Box area, Visitor visit) {
  for_each_near(step, std::nullopt, area, visit);
}

// Calls `visit(character, index)` for each player's character in play.
template <typename Visitor>
void for_each_character(const Step& step, Visitor visit) {
  for (std::size_t index = 0; index < step.world.entities.size(); ++index) {
    Entity& entity = step.world.entities[index];
    if (entity.kind == step.pack.player_kind && in_play(entity)) visit(entity, index);
  }
}

// Calls `visit(character)` for each player's character that met the entity at `index` on their
// ways.
template <typename Visitor>
void for_each_character_touching(const Step& step, std::size_t index, Visitor visit) {
  const Entity& entity = step.world.entities[index];
  const Shape shape = step.pack[entity.kind].hitbox + step.origin_of(index);
  const Vec way = entity.position - step.origin_of(index);
  for_each_near(
      step, Role::player, swept(shape.bounds(), way), [&](Entity& other, std::size_t other_index) {
        const Vec origin = step.origin_of(other_index);
        if (sweep(shape, way - (other.position - origin), step.pack[other.kind].hitbox + origin)) {
          visit(other);
        }
      });
}

}  // namespace fracas
