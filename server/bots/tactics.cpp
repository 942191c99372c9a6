#include "server/bots/tactics.hpp"

#include <algorithm>

#include "server/bots/rehearsal.hpp"

namespace fracas::bots {
namespace {

constexpr std::size_t waypoints_at_a_walk = 6;
constexpr Fixed shortest_hurry = pixels(320);
constexpr Fixed prize_in_reach = pixels(200);
constexpr int casts_per_swing = 3;

// What comes after a teleporter is planned once the body is through.
std::span<const Waypoint> first_of(const Route& route, std::size_t most) {
  const auto ahead = std::span{route}.first(std::min(route.size(), most));
  const auto teleporter = std::ranges::find_if(
      ahead, [](const Waypoint& waypoint) { return waypoint.leads_to.has_value(); });
  return {ahead.begin(), teleporter == ahead.end() ? teleporter : teleporter + 1};
}

Pace pace_for(const Situation& situation, const Route& route) {
  if (situation.tuning.swings == 0 || !situation.has_hook()) return Pace::walk;
  const std::span<const Waypoint> ahead = first_of(route, most_waypoints_ahead);
  const bool is_far = length_of(ahead.back().at - ahead.front().at) > shortest_hurry;
  return is_far || situation.self.swing != Swing::none ? Pace::hurry : Pace::walk;
}

Ticks time_to_apex(const Walk& walk) {
  return Ticks{std::min(floor_divide(walk.jump_speed, std::max(walk.gravity, hair)), 40)};
}

Manoeuvre imagine(const Situation& situation, Vec target) {
  Random& random = situation.random;
  const Tick next = situation.world.tick + Ticks{1};
  Manoeuvre idea{.target = target};
  if (random.below(3) != 0) {
    idea.opening.x = random.below(3) - 1;
    idea.opening.y = random.below(3) - 1;
    idea.steers_from = next + situation.up_to(Ticks{26});
  }
  const auto* walk = std::get_if<Walk>(&situation.kind().motion);
  if (!walk || walk->jumps == 0 || random.below(4) == 0) return idea;

  const Ticks to_apex = time_to_apex(*walk);
  idea.jump_at = next + (random.below(2) == 0 ? Ticks{} : situation.up_to(Ticks{14}));
  idea.jump_for = random.below(3) == 0 ? Ticks{1} + situation.up_to(to_apex) : to_apex;
  if (walk->jumps > 1 && random.below(2) == 0) {
    idea.jump_again_at = idea.jump_at + idea.jump_for + Ticks{1} + situation.up_to(to_apex / 2);
  }
  return idea;
}

// It takes a tick to let go of the last hold.
Tick next_cast(const Situation& situation) {
  const Tick next = situation.world.tick + Ticks{situation.self.hook_held == 0 ? 1 : 2};
  return std::max(next, situation.player.ready_at[index_of(situation.kind().hook)]);
}

// The same manoeuvre, with a cast at a hold that it then hangs from.
Manoeuvre with_hold(Manoeuvre idea, Vec hold, Tick cast_at) {
  idea.hook_at = cast_at;
  idea.hold = hold;
  // The jump that a catch gives back is kept for getting on from there.
  if (idea.jump_at > cast_at) idea.jump_at = never;
  idea.jump_again_at = never;
  return idea;
}

// The same swing, let go at another moment and perhaps followed by a jump.
Manoeuvre with_release(const Situation& situation, Manoeuvre swing, Vec target) {
  Random& random = situation.random;
  const Fixed reel = std::max(situation.hook().reel, pixels(1));
  const Ticks to_hold{std::min(floor_divide(situation.distance_to(swing.hold), reel), 60)};
  const Tick caught = std::max(swing.hook_at, situation.world.tick);
  swing.target = target;
  swing.let_go_at = caught + Ticks{1} + to_hold / 4 + situation.up_to(to_hold);
  swing.jump_for = time_to_apex(std::get<Walk>(situation.kind().motion));
  swing.jump_again_at = random.below(3) == 0 ? never : swing.let_go_at + situation.up_to(Ticks{30});
  return swing;
}

// A cast somewhere between straight up and the way ahead. None if nothing there would catch.
std::optional<Manoeuvre> imagine_swing(const Situation& situation, Vec ahead, Vec target) {
  Random& random = situation.random;
  const Entity& self = situation.self;
  const Walk& walk = std::get<Walk>(situation.kind().motion);
  Manoeuvre idea{.hook_at = next_cast(situation)};
  Vec rise;
  if (self.grounded && walk.jumps > 0 && random.below(3) != 0) {
    const Ticks delay = situation.up_to(time_to_apex(walk));
    idea.jump_at = situation.world.tick + Ticks{1};
    idea.hook_at = std::max(idea.hook_at, idea.jump_at + delay);
    rise.y = scaled(-walk.jump_speed, delay.count(), 2);
  }
  const std::int32_t wait = (idea.hook_at - situation.world.tick).count();
  const Vec from = within_world(self.position + self.velocity * std::min(wait, 30) + rise);
  const Vec way = along(angle_of(ahead - self.position), pixels(100));
  for (int cast = 0; cast < casts_per_swing; ++cast) {
    const Vec lift{random.between(pixels(-15), pixels(15)), -random.between({}, pixels(160))};
    const auto hold =
        hold_for(situation.hook(), situation.world, situation.pack, from, angle_of(way + lift));
    if (!hold || length_of(*hold - from) < situation.hook().range / 4) continue;
    idea.hold = *hold;
    return with_release(situation, idea, target);
  }
  return std::nullopt;
}

// Keeps the best of the manoeuvres that it is shown.
class Choice {
 public:
  Choice(Rehearsal& rehearsal, const Manoeuvre& present)
      : rehearsal_(rehearsal), best_(present), least_(rehearsal.cost_of(present)) {}

  void consider(const std::optional<Manoeuvre>& idea) {
    if (!idea) return;
    const double cost = rehearsal_.cost_of(*idea);
    if (cost >= least_) return;
    least_ = cost;
    best_ = *idea;
  }
  const Manoeuvre& best() const { return best_; }
  bool will_do() const { return rehearsal_.will_do(least_); }

 private:
  Rehearsal& rehearsal_;
  Manoeuvre best_;
  double least_;
};

void consider_swings(const Situation& situation, std::span<const Waypoint> route, Choice& choice) {
  // A body in the air may have left its last waypoint far behind.
  const auto nearest = std::ranges::min_element(route, {}, [&](const Waypoint& waypoint) {
    return squared(waypoint.at - situation.self.position);
  });
  const std::span<const Waypoint> ahead{nearest, route.end()};
  const auto up_to = [&](std::size_t most) {
    return ahead[std::min(1 + situation.random.below(most), ahead.size() - 1)].at;
  };
  const LevelTuning& tuning = situation.tuning;
  const std::int32_t ideas =
      (tuning.swings * tuning.think_every.count() + situation.random.below(ticks_per_second)) /
      ticks_per_second;
  for (std::int32_t idea = 0; idea < ideas; ++idea) {
    const Manoeuvre& best = choice.best();
    const Vec target = up_to(24);
    if (best.hook_at != never && best.let_go_at > situation.world.tick && idea % 2 == 0) {
      choice.consider(with_release(situation, best, target));
    } else if (const auto swing = imagine_swing(situation, up_to(10), target)) {
      choice.consider(swing);
    } else if (!situation.self.grounded) {
      choice.consider(imagine(situation, target));
    }
  }
}

// An idea for getting on when the plain ways don't.
Manoeuvre imagine_way_on(const Situation& situation, std::span<const Waypoint> near) {
  const std::size_t ahead =
      std::min<std::size_t>(1 + situation.random.below(3U) / 2, near.size() - 1);
  const Waypoint& next = near[ahead];
  const Manoeuvre idea = imagine(situation, next.at);
  if (!situation.has_hook()) return idea;
  if (next.hold)
    return with_hold(idea, *next.hold, next_cast(situation) + situation.up_to(Ticks{20}));
  const Entity& self = situation.self;
  if (self.swing != Swing::hooked || self.air_jumps > 0) return idea;
  return with_release(situation, with_hold({}, self.anchor, next_cast(situation)), next.at);
}

}  // namespace

Manoeuvre choose_manoeuvre(const Situation& situation, const BotGoal& goal,
                           const Manoeuvre& present) {
  const Pace pace = pace_for(situation, goal.route);
  const std::span<const Waypoint> near = first_of(goal.route, waypoints_at_a_walk);
  const auto ahead = pace == Pace::hurry ? first_of(goal.route, most_waypoints_ahead) : near;
  const std::optional<Box> prize = prize_of(situation, goal);
  Rehearsal rehearsal{situation, goal, ahead, pace};
  Choice choice{rehearsal, present};

  choice.consider(Manoeuvre{.target = near.back().at});
  if (near.size() > 2 && !choice.will_do()) choice.consider(Manoeuvre{.target = near[1].at});
  if (near.front().rides_on) choice.consider(Manoeuvre{.steers_from = never});
  if (near.size() > 1 && near[1].hold && situation.has_hook()) {
    choice.consider(with_hold({.target = near[1].at}, *near[1].hold, next_cast(situation)));
  }
  const bool reaches_for_prize =
      prize && (goal.route.size() <= 2 ||
                (goal.is_duty && situation.distance_to(prize->centre()) < prize_in_reach));
  if (reaches_for_prize) choice.consider(Manoeuvre{.target = prize->centre()});
  if (pace == Pace::hurry) consider_swings(situation, ahead, choice);
  // Most of the time one of those will do, which is what keeps bots cheap.
  if (choice.will_do()) return choice.best();

  for (int idea = 0; idea < situation.tuning.ideas; ++idea) {
    if (!reaches_for_prize || idea % 2 == 1) {
      choice.consider(imagine_way_on(situation, near));
    } else if (idea % 4 == 2 && situation.has_hook()) {
      choice.consider(imagine_swing(situation, prize->centre(), prize->centre()));
    } else {
      choice.consider(imagine(situation, prize->centre()));
    }
  }
  return choice.best();
}

}  // namespace fracas::bots
