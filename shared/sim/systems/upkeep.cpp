// The end of a step: what is spent or gone is taken out, and the hitboxes are remembered.
#include <algorithm>
#include <utility>

#include "shared/sim/systems/systems.hpp"

namespace fracas {
namespace {

// Sprites are larger than hitboxes, and should be out of sight before they vanish.
constexpr Fixed sprite_margin = pixels(64);

bool is_thrown(const Pack& pack, const Entity& entity) {
  return entity.source != EntityId::none &&
         std::get<Shot>(pack[entity.skill].effect).gravity > Fixed{};
}

// What lies outside but is on its way in, or will fall back, has not left.
bool has_left(const Step& step, const Entity& entity, Box field) {
  if (entity.source == EntityId::none) field = grown(field, sprite_margin);
  const Box box = hitbox_of(step.pack, entity).bounds();
  const bool scrolls = step.pack.scroll.has_value();
  const bool rises = entity.velocity.y < Fixed{} && !is_thrown(step.pack, entity);
  return (box.right <= field.left && entity.velocity.x < Fixed{}) ||
         (box.left >= field.right && entity.velocity.x > Fixed{}) ||
         (box.bottom <= field.top && (scrolls || rises)) ||
         (box.top >= field.bottom && (!scrolls || entity.velocity.y > Fixed{}));
}

void start_respawn_timer(Step& step, const Entity& entity) {
  const Ticks delay = step.pack[entity.kind].returns_after;
  if (entity.placement >= 0 && delay > Ticks{}) {
    step.world.respawn_timers.push_back({entity.placement, step.world.tick + delay});
  }
}

// Shots are many, and the rest are the script's own doing.
bool is_heard_by_scripts(OutcomeType type) {
  using enum OutcomeType;
  return type != use && type != impact && type != end && type != carry && type != announce &&
         type != tell && type != run;
}

// Those who may return keep theirs.
void forget_variables(World& world) {
  std::erase_if(world.variables, [&](const Variable& variable) {
    const EntityId id = variable.holder.entity;
    const Entity* holder = find_entity(world, id);
    return id != EntityId::none && (!holder || holder->removed) &&
           !find_absent_character(world, id);
  });
}

}  // namespace

void expire(Step& step) {
  World& world = step.world;
  const Box field = field_of(step.pack, world.match);
  for (Entity& entity : world.entities) {
    if (entity.kind == step.pack.player_kind) continue;
    const bool comes_back = std::holds_alternative<Shuttle>(step.pack[entity.kind].motion) &&
                            !step.pack.scroll && entity.source == EntityId::none;
    if (world.tick >= entity.expires_at || (!comes_back && has_left(step, entity, field)))
      entity.removed = true;
  }
  std::erase_if(world.crumbles, [&](const Crumble& crumble) {
    return world.tick >= crumble.falls_at + step.pack.rules.crumble_regrow;
  });
}

void record_history(Step& step) {
  World& world = step.world;
  std::vector<Trace::Mark> marks;
  marks.reserve(world.history.empty() ? 0 : world.history.back().marks().size());
  Fixed stride;
  for (std::size_t index = 0; index < world.entities.size(); ++index) {
    const Entity& entity = world.entities[index];
    if (!in_play(entity) || !is_rewindable(step.pack[entity.kind])) continue;
    marks.push_back({entity.id, entity.position});
    if (entity.born_at == world.tick) continue;  // a respawn is no stride
    const Vec way = limited(entity.position - step.origin_of(index), top_speed);
    stride = std::max({stride, magnitude(way.x), magnitude(way.y)});
  }
  if (std::ssize(world.history) > longest_rewind.count())
    world.history.erase(world.history.begin());
  world.history.emplace_back(std::move(marks), stride);
}

void clear_away(Step& step) {
  World& world = step.world;
  for (const Entity& entity : world.entities) {
    if (!entity.removed || find_absent_character(world, entity.id)) continue;
    start_respawn_timer(step, entity);
    const auto label = std::ranges::lower_bound(world.labels, entity.id, {}, &Label::entity);
    if (label != world.labels.end() && label->entity == entity.id) world.labels.erase(label);
  }
  if (!world.variables.empty() && std::ranges::any_of(world.entities, &Entity::removed))
    forget_variables(world);
  std::erase_if(world.entities, [](const Entity& entity) { return entity.removed; });
  std::erase_if(world.marches,
                [&](const March& march) { return members_of(world, step.pack, march).empty(); });
}

void keep_incidents(Step& step) {
  std::vector<Incident>& incidents = step.world.incidents;
  incidents.clear();
  if (!step.pack.script) return;
  for (const Outcome& outcome : step.outcomes) {
    if (!is_heard_by_scripts(outcome.type)) continue;
    incidents.push_back({outcome.type, outcome.actor.entity, outcome.actor.kind,
                         outcome.target.entity, outcome.target.kind, outcome.zone, outcome.amount,
                         outcome.at});
  }
}

}  // namespace fracas
