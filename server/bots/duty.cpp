#include "server/bots/duty.hpp"

#include <algorithm>

#include "server/bots/combat.hpp"

namespace fracas::bots {
namespace {

constexpr Vec escort_reach = pixels(110, 30);
constexpr Fixed intruder_distance = pixels(160);
constexpr Fixed farthest_item = pixels(260);
constexpr Fixed long_detour = pixels(200);
constexpr Fixed short_detour = pixels(50);

std::optional<Box> box_of_objective(const Situation& situation) {
  const Objective& objective = situation.player.objective;
  if (objective.duty == Duty::none) return std::nullopt;
  if (const Zone* zone = situation.map().zone(objective.zone)) return zone->box;
  const Entity* entity = find_entity(situation.world, objective.entity);
  const EntityId self = situation.self.id;
  if (!entity || !in_play(*entity) || entity->id == self || entity->carrier == self) {
    return std::nullopt;
  }
  const Box box = hitbox_of(situation.pack, *entity).bounds();
  return objective.duty == Duty::guard ? box_around(box.centre(), escort_reach) : box;
}

Vec nearest_in(Box box, Vec point) {
  return {std::clamp(point.x, box.left, box.right), std::clamp(point.y, box.top, box.bottom)};
}

// The item that is least out of its way, if any is worth that.
const Entity* item_on_the_way(const Situation& situation, Box post,
                              std::span<const EntityId> shunned, EntityId present) {
  const Vec end = nearest_in(post, situation.self.position);
  const bool carries = std::ranges::any_of(
      situation.in_view, [&](const Entity* other) { return other->carrier == situation.self.id; });
  const Entity* best = nullptr;
  Fixed most_to_spare;
  for (const Entity* item : situation.in_view) {
    if (!situation.wants(*item) || std::ranges::find(shunned, item->id) != shunned.end()) continue;
    const Fixed distance = situation.distance_to(item->position);
    const Fixed detour = distance + length_of(end - item->position) - situation.distance_to(end);
    const Fixed worth = situation.needs(*item) && !carries ? long_detour : short_detour;
    const Fixed to_spare = (item->id == present ? worth * 2 : worth) - detour;
    if (distance < farthest_item && to_spare > most_to_spare && situation.sees(item->position)) {
      most_to_spare = to_spare;
      best = item;
    }
  }
  return best;
}

// A guard with no weapon that reaches goes out to meet who comes near.
const Entity* intruder_to_meet(const Situation& situation, Box post) {
  if (has_aimed_weapon(situation)) return nullptr;
  const auto intruder = std::ranges::find_if(situation.in_view, [&](const Entity* other) {
    return situation.can_fight(*other) && contains(grown(post, intruder_distance), other->position);
  });
  return intruder == situation.in_view.end() ? nullptr : *intruder;
}

// A strip of the post from top to bottom, so that a guard keeps moving and stays inside.
Box somewhere_in(const Situation& situation, Box post) {
  const Fixed margin = std::min(situation.terrain().cell_size().x / 2, post.width() / 2);
  const Fixed x = situation.random.between(post.left + margin, post.right - margin);
  return {x - margin, post.top, x + margin, post.bottom};
}

}  // namespace

std::optional<BotGoal> goal_of_duty(const Situation& situation, std::span<const EntityId> shunned,
                                    EntityId present_subject) {
  const std::optional<Box> post = box_of_objective(situation);
  if (!post) return std::nullopt;
  if (const Entity* item = item_on_the_way(situation, *post, shunned, present_subject)) {
    return BotGoal{
        .subject = item->id, .destination = box_around(item->position, {}), .is_prize = true};
  }
  const Objective& objective = situation.player.objective;
  const bool is_zone = objective.zone != ZoneId::none;
  const bool is_there = overlap(*post, hitbox_of(situation.pack, situation.self).bounds());
  const bool has_to_touch = is_zone ? !is_there : objective.duty == Duty::go_to;
  if (has_to_touch) {
    return BotGoal{
        .subject = objective.entity, .destination = *post, .is_prize = true, .is_duty = true};
  }
  if (const Entity* intruder = intruder_to_meet(situation, *post)) {
    return BotGoal{intruder->id, box_around(intruder->position, {})};
  }
  return BotGoal{.subject = objective.entity,
                 .destination = is_there ? somewhere_in(situation, *post) : *post,
                 .is_duty = true,
                 .post = is_zone ? post : std::nullopt};
}

}  // namespace fracas::bots
