#include "server/bots/rehearsal.hpp"

#include <algorithm>
#include <array>

#include "shared/sim/step.hpp"

namespace fracas::bots {
namespace {

constexpr Ticks ground_horizon{36};
constexpr Ticks air_horizon{110};  // a leap is followed until it lands
constexpr std::size_t most_dangers = 8;

constexpr double tick_cost_at_a_walk = 1.5;
constexpr double jump_cost = 6;
constexpr double off_route_cost = 60;
constexpr double stray_cost = 150;   // of ending off the route, whatever went before
constexpr double absence_cost = 10;  // of each tick outside the zone that it guards
constexpr double prize_worth = 300;
constexpr double progress_worth_in_a_hurry = 400;
constexpr double harm_cost = 1500;
constexpr double fall_cost = 20'000;

double cost_of_leg(Vec way) { return 12 + to_pixels(length_of(way)) * 1.5; }

double effort_of(const Manoeuvre& manoeuvre, Tick now) {
  return manoeuvre.jump_at > now && manoeuvre.jump_at != never ? jump_cost : 0;
}

// A little less than what a tick of walking gains.
double tick_cost_in_a_hurry(const Situation& situation) {
  const Fixed cell = situation.terrain().cell_size().x;
  const Fixed speed = std::get<Walk>(situation.kind().motion).speed;
  return 0.85 * cost_of_leg({cell, {}}) * to_pixels(speed) / to_pixels(cell);
}

// The bot, the terrain and the platforms, in a world of their own.
World stage_for(const Situation& situation) {
  World stage{.tick = situation.world.tick,
              .match = situation.world.match,
              .entities = {situation.self},
              .players = {situation.player},
              .crumbles = situation.world.crumbles};
  // Without its invincibility, or it would walk into spikes that it can't leave in time.
  stage.entities.front().shielded_until = stage.entities.front().guarded_until = {};
  for (const Entity* other : situation.in_view) {
    if (situation.pack[other->kind].role == Role::platform) stage.entities.push_back(*other);
  }
  std::ranges::sort(stage.entities, {}, &Entity::id);
  return stage;
}

}  // namespace

Rehearsal::Rehearsal(const Situation& situation, const BotGoal& goal,
                     std::span<const Waypoint> waypoints, Pace pace)
    : situation_(situation),
      waypoints_(waypoints),
      to_go_(waypoints.size()),
      prize_(prize_of(situation, goal)),
      post_(goal.post),
      tick_cost_(pace == Pace::hurry ? tick_cost_in_a_hurry(situation) : tick_cost_at_a_walk),
      progress_worth_(pace == Pace::hurry ? progress_worth_in_a_hurry : 0),
      stage_(stage_for(situation)) {
  for (std::size_t i = waypoints.size() - 1; i > 0; --i) {
    to_go_[i - 1] = to_go_[i] + cost_of_leg(waypoints[i].at - waypoints[i - 1].at);
  }
  notice_dangers();
}

void Rehearsal::notice_dangers() {
  std::vector<const Entity*> harmful = situation_.in_view;
  std::erase_if(harmful, [&](const Entity* other) {
    const Kind& kind = situation_.pack[other->kind];
    const bool harms =
        kind.role == Role::monster
            ? kind.damage > 0
            : other->source != EntityId::none && is_foe(situation_.pack, *other, situation_.self);
    // By the pair of ids, so that what is overlooked stays overlooked.
    Random glance{std::uint64_t{number_of(other->id)} << 32 | number_of(situation_.self.id)};
    return !harms || glance.below(100) >= situation_.tuning.alert_percent ||
           situation_.world.tick - other->born_at < situation_.tuning.reaction;
  });
  std::ranges::stable_sort(harmful, {}, [&](const Entity* other) {
    return squared(other->position - situation_.self.position);
  });
  harmful.resize(std::min(harmful.size(), most_dangers));

  for (const Entity* other : harmful) {
    const bool fired = other->source != EntityId::none;
    dangers_.push_back(
        {grown(hitbox_of(situation_.pack, *other).bounds(), pixels(2)), other->velocity,
         fired ? std::get<Shot>(situation_.pack[other->skill].effect).gravity : Fixed{}});
  }
}

bool Rehearsal::will_do(double cost) const {
  const double margin = off_route_cost + progress_worth_;
  if (prize_ && waypoints_.size() <= 2) return cost < -progress_worth_;
  return cost < std::max(standing_of(situation_.self).cost - margin, 0.0);
}

double Rehearsal::cost_of(const Manoeuvre& manoeuvre) {
  world_ = stage_;
  double best = fall_cost;
  const double prize_cost = -prize_worth - progress_worth_;
  double extra = effort_of(manoeuvre, stage_.tick);
  bool is_harmed = false;
  bool has_prize = false;
  std::int32_t hp = situation_.self.hp;
  for (Ticks t{1}; t <= air_horizon; ++t) {
    if (!act(manoeuvre)) return fall_cost * 3;
    const Entity& body = character_of(world_, world_.players.front());
    if (!in_play(body)) return fall_cost * 2 - t.count();
    const double time = tick_cost_ * t.count();
    const bool was_teleported = body.born_at != situation_.self.born_at;
    if (was_teleported && waypoints_.back().leads_to != body.position) return fall_cost - t.count();
    if (was_teleported) return std::min(best, time + prize_cost) + extra;
    // Later harm counts for less, since there is still time to think again.
    if (!is_harmed && (body.hp < hp || is_in_danger(body, t))) {
      is_harmed = true;
      extra += harm_cost - 8 * t.count();
    }
    hp = body.hp;
    extra += absence_of(body);
    const Standing standing = standing_of(body);
    has_prize = has_prize || touches_prize(body);
    best = std::min(best, time + (has_prize ? prize_cost : standing.cost));

    if (!has_played_out(manoeuvre, body, standing.at, t)) continue;
    if (body.grounded && !standing.at && !has_prize && waypoints_.size() > 1) extra += stray_cost;
    break;
  }
  return best + extra;
}

bool Rehearsal::has_played_out(const Manoeuvre& manoeuvre, const Entity& body, const Waypoint* at,
                               Ticks elapsed) const {
  const Footing footing = at ? at->footing : Footing::ground;
  // Where to steer from a jump pad is a matter for the next manoeuvre.
  if (footing == Footing::device && at != waypoints_.data()) return true;
  const bool hangs = footing == Footing::rope && manoeuvre.let_go_at == never;
  return elapsed >= ground_horizon && (!situation_.walks() || body.grounded || hangs);
}

double Rehearsal::absence_of(const Entity& body) const {
  return post_ && !contains(*post_, body.position) ? absence_cost : 0;
}

bool Rehearsal::act(const Manoeuvre& manoeuvre) {
  const Kind& kind = situation_.kind();
  const Entity& body = character_of(world_, world_.players.front());
  const Event keys{body.player, keys_for(manoeuvre, kind, body, world_.tick)};
  const std::optional<Attack> cast = cast_for(manoeuvre, kind, body, world_.tick);
  if (!cast) {
    predict(world_, situation_.pack, {&keys, 1});
    return true;
  }
  predict(world_, situation_.pack, std::array{keys, Event{body.player, *cast}});
  return character_of(world_, world_.players.front()).swing == Swing::hooked;
}

bool Rehearsal::is_in_danger(const Entity& body, Ticks elapsed) const {
  const std::int32_t t = elapsed.count();
  const Box box = hitbox_of(situation_.pack, body).bounds();
  return elapsed <= ground_horizon && std::ranges::any_of(dangers_, [&](const Danger& danger) {
           const Vec sag{{}, scaled(danger.gravity, t * t, 2)};
           return overlap(box, swept(danger.box + (danger.velocity * t + sag), -danger.velocity));
         });
}

bool Rehearsal::touches_prize(const Entity& body) const {
  return prize_ && overlap(rectangle(*prize_), hitbox_of(situation_.pack, body));
}

Rehearsal::Standing Rehearsal::standing_of(const Entity& body) const {
  const auto cost_from = [&](std::size_t i) {
    return to_go_[i] + to_pixels(length_of(waypoints_[i].at - body.position));
  };
  // Nearness to a later waypoint counts only once it is reached: a wall may lie between.
  Standing standing{cost_from(0) + off_route_cost};
  for (std::size_t i = 0; i < waypoints_.size(); ++i) {
    const Waypoint& waypoint = waypoints_[i];
    if (!is_at(body, waypoint)) continue;
    const bool rides = waypoint.rides_on && i + 1 < waypoints_.size();
    const double cost = (rides ? cost_from(i + 1) : cost_from(i)) - (i > 0 ? progress_worth_ : 0);
    if (cost < standing.cost) standing = {cost, &waypoint};
  }
  return standing;
}

}  // namespace fracas::bots
