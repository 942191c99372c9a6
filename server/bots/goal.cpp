#include "server/bots/goal.hpp"

#include <algorithm>

#include "server/bots/combat.hpp"
#include "server/bots/duty.hpp"

namespace fracas::bots {
namespace {

constexpr Fixed duelling_distance = pixels(280);
constexpr int distant_things_considered = 24;

// The next harmless stair, once it is time to leave this one.
BotGoal descend(const Situation& situation) {
  const Entity& self = situation.self;
  const Box view = field_of(situation.pack, situation.world.match);
  const Box body = hitbox_of(situation.pack, self).bounds();
  const Fixed best_depth = view.top + scaled(view.height(), 3, 4);
  BotGoal goal{.route = {situation.stop_at(self.position)}};
  Fixed least_regret = farthest;
  for (const Entity* stair : situation.in_view) {
    const Kind& kind = situation.pack[stair->kind];
    const Box box = hitbox_of(situation.pack, *stair).bounds();
    if (kind.role != Role::platform || box.top < body.bottom) continue;
    const Fixed regret = magnitude(box.top - best_depth) + (box.top - body.bottom) / 2 +
                         (kind.damage > 0 ? view.height() : Fixed{}) +
                         (kind.gives_way_after > Ticks{} ? view.height() / 4 : Fixed{});
    if (regret >= least_regret) continue;
    least_regret = regret;
    const Vec on_it{box.centre().x, box.top - (body.bottom - self.position.y)};
    goal = {.subject = stair->id, .route = {situation.stop_at(on_it)}};
  }
  return goal;
}

// A distance, made shorter by how much the bot wants the thing. None if it doesn't.
std::optional<Fixed> effort_for(const Situation& situation, const Entity& thing) {
  const Kind& kind = situation.pack[thing.kind];
  const Box field = field_of(situation.pack, situation.world.match);
  if (!contains(field, thing.position)) return std::nullopt;
  const Fixed distance = situation.distance_to(thing.position);
  if (situation.wants(thing)) return situation.needs(thing) ? distance / 3 : distance;
  if (!situation.can_fight(thing)) return std::nullopt;
  if (const auto post = firing_post(situation, thing)) {
    return situation.distance_to(*post) + distance / 4;
  }
  const bool is_small_fry = situation.pack.rules.players_fight && kind.role == Role::monster;
  return is_small_fry ? distance + distance / 2 : distance;
}

const Entity* choose_subject(const Situation& situation, std::span<const EntityId> shunned,
                             EntityId present) {
  const Entity* best = nullptr;
  Fixed least = farthest;
  const auto consider = [&](const Entity& thing) {
    if (std::ranges::find(shunned, thing.id) != shunned.end()) return;
    const std::optional<Fixed> effort = effort_for(situation, thing);
    if (!effort) return;
    // Whim keeps bots from all making for one thing, and loyalty keeps each from dithering.
    const Fixed felt = scaled(*effort, thing.id == present ? 5 : 8 + situation.random.below(5), 12);
    if (felt < least) {
      least = felt;
      best = &thing;
    }
  };
  const std::vector<Entity>& all = situation.world.entities;
  for (const Entity* thing : situation.in_view) consider(*thing);
  if (const Entity* pursued = find_entity(situation.world, present)) consider(*pursued);
  for (int tried = 0; !best && tried < distant_things_considered; ++tried) {
    consider(all[situation.random.below(all.size())]);
  }
  return best;
}

Vec somewhere_near(const Situation& situation, Vec centre, Vec reach) {
  const Box field = field_of(situation.pack, situation.world.match);
  const Box area = box_around(centre, reach);
  const Fixed x =
      situation.random.between(std::max(area.left, field.left), std::min(area.right, field.right));
  return {x, situation.random.between(std::max(area.top, field.top),
                                      std::min(area.bottom, field.bottom))};
}

Vec destination_for(const Situation& situation, const Entity* subject) {
  const Vec here = situation.self.position;
  const Vec view = situation.pack.view;
  if (!subject) return somewhere_near(situation, here, {view.x / 2, view.y / 2});
  if (!situation.can_fight(*subject)) return subject->position;
  if (const std::optional<Vec> post = firing_post(situation, *subject)) return *post;
  // In a duel it keeps moving, and keeps its distance.
  const bool duels = has_aimed_weapon(situation) &&
                     situation.distance_to(subject->position) < duelling_distance &&
                     situation.sees(subject->position);
  return duels ? somewhere_near(situation, here, pixels(160, 90)) : subject->position;
}

BotGoal foremost_goal(const Situation& situation, std::span<const EntityId> shunned,
                      EntityId present) {
  if (situation.pack.scroll) return descend(situation);
  if (std::optional<BotGoal> duty = goal_of_duty(situation, shunned, present)) return *duty;
  const Entity* subject = choose_subject(situation, shunned, present);
  return {subject ? subject->id : EntityId::none,
          box_around(destination_for(situation, subject), {}),
          subject && situation.wants(*subject)};
}

}  // namespace

BotGoal choose_goal(const Situation& situation, std::span<const EntityId> shunned,
                    EntityId present_subject) {
  BotGoal goal = foremost_goal(situation, shunned, present_subject);
  goal.objective = situation.player.objective;
  const Vec end = goal.destination.centre();
  const bool flies = std::holds_alternative<Fly>(situation.kind().motion);
  if (goal.route.empty() && flies && situation.sees(end)) goal.route = {situation.stop_at(end)};
  return goal;
}

std::optional<Box> prize_of(const Situation& situation, const BotGoal& goal) {
  if (!goal.is_prize || goal.objective != situation.player.objective) return std::nullopt;
  if (goal.subject == EntityId::none) return goal.destination;
  const Entity* subject = find_entity(situation.world, goal.subject);
  if (!subject || !in_play(*subject)) return std::nullopt;
  // The corners of a round thing's bounds are not part of it.
  const Shape shape = hitbox_of(situation.pack, *subject);
  return grown(shape.core, scaled(shape.radius, 7, 10));
}

}  // namespace fracas::bots
