#include "server/bots/bot.hpp"

#include <algorithm>
#include <utility>

#include "server/bots/tactics.hpp"

namespace fracas::bots {
namespace {

constexpr Ticks patience{130};
constexpr Ticks goal_life{45};
constexpr std::size_t most_shunned = 4;
constexpr std::int32_t places_in_short_search = 700;
constexpr std::int32_t places_in_long_search = 50'000;
// A run-up or a dodge takes a body this far from its route.
constexpr Vec leeway = pixels(100, 8);

bool has_something_to_pick(const Situation& situation) {
  const bool on_grid = std::holds_alternative<GridStep>(situation.kind().motion);
  const Shape reach = circle(situation.self.position, on_grid ? pixels(1) : situation.kind().reach);
  return std::ranges::any_of(situation.in_view, [&](const Entity* item) {
    return situation.wants(*item) && overlap(reach, hitbox_of(situation.pack, *item));
  });
}

}  // namespace

void Bot::follow_route(const Entity& self, Tick now, Navigation& navigation, std::int32_t& budget) {
  if (life_began_at_ != self.born_at) return;
  if (std::optional<Route> found =
          plan_ ? plan_->search.advance(navigation, budget) : std::nullopt) {
    goal_ = std::move(plan_->goal);
    goal_.route = std::move(*found);
    goal_chosen_at_ = now;
    plan_.reset();
  }
  Route& route = goal_.route;
  const auto ahead = std::span{route}.first(std::min(route.size(), most_waypoints_ahead));
  const auto nearest = std::ranges::min_element(ahead, {}, [&](const Waypoint& waypoint) {
    return is_at(self, waypoint) ? length_of(waypoint.at - self.position) : farthest;
  });
  if (nearest == ahead.begin()) return;
  route.erase(route.begin(), route.begin() + (nearest - ahead.begin()));
  progressed_at_ = now;
}

bool Bot::is_stuck(Tick now) const {
  const Ticks wait = goal_.route.size() > 1 ? goal_.route[1].wait : Ticks{};
  return now - progressed_at_ > patience + wait;
}

void Bot::give_up(Navigation& navigation) {
  if (goal_.route.size() > 1) navigation.discourage(goal_.route[0], goal_.route[1]);
  if (shunned_.size() == most_shunned) shunned_.erase(shunned_.begin());
  shunned_.push_back(std::exchange(goal_.subject, EntityId::none));
  goal_.route.clear();
  manoeuvre_.let_go_at = {};
}

bool Bot::is_goal_due(const Situation& situation) const {
  const Entity& self = situation.self;
  if (goal_.route.empty()) return true;
  if (goal_.route.front().rides_on && is_at(self, goal_.route.front())) return false;
  if (goal_.objective != situation.player.objective) return true;
  if (situation.walks() && !self.grounded) return false;
  const Entity* subject = find_entity(situation.world, goal_.subject);
  if (goal_.route.size() == 1 || (goal_.subject != EntityId::none && !subject)) return true;
  const Ticks age = situation.world.tick - goal_chosen_at_;
  if (goal_.is_duty) return age >= goal_life / 3;
  return age >= (subject ? goal_life : 3 * goal_life);
}

// Whether the bot is still on a route that ends near enough, seen from here.
bool Bot::route_serves(const Situation& situation, const BotGoal& goal) const {
  if (!goal.is_duty || !goal_.is_duty || goal.objective != goal_.objective ||
      goal.is_prize != goal_.is_prize || goal_.route.size() < 2) {
    return false;
  }
  const Vec end = goal_.destination.centre();
  return (goal.post ||
          length_of(goal.destination.centre() - end) <= situation.distance_to(end) / 4) &&
         contains(box_around(goal_.route.front().at, leeway), situation.self.position);
}

void Bot::take_up(BotGoal goal, const Situation& situation) {
  const Tick now = situation.world.tick;
  const bool was_idle = !find_entity(situation.world, goal_.subject) && !goal_.is_duty;
  const bool is_new = goal.subject != goal_.subject && (was_idle || situation.pack.scroll);
  if (is_new || (goal.objective != goal_.objective && situation.self.grounded)) {
    hesitates_until_ = now + situation.up_to(situation.tuning.hesitation);
    progressed_at_ = hesitates_until_;
  }
  goal_ = std::move(goal);
  goal_chosen_at_ = now;
}

void Bot::review_goal(const Situation& situation, Navigation& navigation) {
  const Tick now = situation.world.tick;
  if (plan_) {
    progressed_at_ = now;
    return;
  }
  if (is_stuck(now)) {
    give_up(navigation);
    progressed_at_ = now;
  }
  if (!is_goal_due(situation)) return;
  BotGoal goal = choose_goal(situation, shunned_, goal_.subject);
  if (route_serves(situation, goal)) {
    goal_chosen_at_ = now;
    return;
  }
  if (goal.route.empty()) {
    RouteSearch search{navigation,
                       {navigation.survey().place_of(situation.self), goal.destination,
                        situation.has_hook(), situation.world.match.open_doors,
                        goal.is_duty ? places_in_long_search : places_in_short_search}};
    std::int32_t budget = places_in_short_search;
    std::optional<Route> route = search.advance(navigation, budget);
    if (!route) {
      if (goal.is_duty) plan_ = Plan{std::move(goal), std::move(search)};
      return;
    }
    goal.route = std::move(*route);
  }
  take_up(std::move(goal), situation);
}

void Bot::think(const Situation& situation, Navigation& navigation, std::vector<Event>& events) {
  const Entity& self = situation.self;
  const Tick now = situation.world.tick;
  // A teleporter begins a new life too.
  if (std::exchange(life_began_at_, self.born_at) != self.born_at) {
    goal_ = {};
    plan_.reset();
    manoeuvre_ = {.target = self.position};
    progressed_at_ = now;
  }
  if (now >= hesitates_until_) review_goal(situation, navigation);
  if (goal_.route.empty() || now < hesitates_until_) {
    const BotGoal stay{.route = {situation.stop_at(self.position)}};
    manoeuvre_ = choose_manoeuvre(situation, stay, manoeuvre_);
  } else {
    manoeuvre_ = choose_manoeuvre(situation, goal_, manoeuvre_);
  }

  if (const std::optional<Attack> attack = trigger_.consider(situation)) {
    events.push_back({self.player, *attack});
    if (!situation.walks()) progressed_at_ = now;
  }
  if (has_something_to_pick(situation)) events.push_back({self.player, Pick{}});
}

void Bot::press_keys(const Kind& kind, const Entity& self, Tick now,
                     std::vector<Event>& events) const {
  const bool acts = life_began_at_ == self.born_at && in_play(self);
  const Move keys = acts ? keys_for(manoeuvre_, kind, self, now) : Move{};
  if (keys != Move{self.held, self.jump_held, self.hook_held != 0}) {
    events.push_back({self.player, keys});
  }
  if (const auto cast = acts ? cast_for(manoeuvre_, kind, self, now) : std::nullopt) {
    events.push_back({self.player, *cast});
  }
}

}  // namespace fracas::bots
