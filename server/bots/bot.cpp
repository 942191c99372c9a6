#include "server/bots/bot.hpp"

#include <algorithm>
#include <utility>

namespace fracas::bots {
namespace {

constexpr Ticks patience{130};
constexpr Ticks goal_life{45};
constexpr std::size_t most_shunned = 4;

bool has_something_to_pick(const Situation& situation) {
  const bool on_grid = std::holds_alternative<GridStep>(situation.kind().motion);
  const Shape reach = circle(situation.self.position, on_grid ? pixels(1) : situation.kind().reach);
  return std::ranges::any_of(situation.in_view, [&](const Entity* item) {
    return situation.wants(*item) && overlap(reach, hitbox_of(situation.pack, *item));
  });
}

}  // namespace

void Bot::note_progress(const Situation& situation) {
  Route& route = goal_.route;
  const Entity& self = situation.self;
  const auto nearest = std::ranges::min_element(route, {}, [&](Vec place) {
    return is_at(situation, self, place) ? situation.distance_to(place) : farthest;
  });
  if (nearest == route.begin()) return;
  route.erase(route.begin(), nearest);
  progressed_at_ = situation.world.tick;
}

void Bot::give_up(Navigation& navigation) {
  if (goal_.route.size() > 1) navigation.discourage(goal_.route[0], goal_.route[1]);
  if (shunned_.size() == most_shunned) shunned_.erase(shunned_.begin());
  shunned_.push_back(std::exchange(goal_.subject, EntityId::none));
  goal_.route.clear();
}

void Bot::review_goal(const Situation& situation, Navigation& navigation) {
  const Tick now = situation.world.tick;
  if (now - progressed_at_ > patience) {
    give_up(navigation);
    progressed_at_ = now;
  }
  const Entity* subject = find_entity(situation.world, goal_.subject);
  const bool is_spent = goal_.route.size() <= 1 || (goal_.subject != EntityId::none && !subject);
  const bool is_stale =
      subject ? now - goal_chosen_at_ >= goal_life : now - goal_chosen_at_ >= 3 * goal_life;
  const bool in_mid_leap = situation.walks() && !situation.self.grounded && !goal_.route.empty();
  if (in_mid_leap || (!is_spent && !is_stale)) return;

  std::optional<BotGoal> goal = choose_goal(situation, navigation, shunned_, goal_.subject);
  if (!goal) return;
  if (goal->subject != goal_.subject && (!subject || situation.pack.scroll)) {
    hesitates_until_ = now + situation.up_to(situation.tuning.hesitation);
    progressed_at_ = hesitates_until_;
  }
  goal_ = std::move(*goal);
  goal_chosen_at_ = now;
}

void Bot::think(const Situation& situation, Navigation& navigation, std::vector<Event>& events) {
  const Entity& self = situation.self;
  const Tick now = situation.world.tick;
  if (std::exchange(life_began_at_, self.born_at) != self.born_at) {
    goal_ = {};
    manoeuvre_ = {.target = self.position};
    progressed_at_ = now;
  }
  note_progress(situation);
  if (now >= hesitates_until_) review_goal(situation, navigation);
  const bool waits = goal_.route.empty() || now < hesitates_until_;
  manoeuvre_ =
      choose_manoeuvre(situation, waits ? BotGoal{.route = {self.position}} : goal_, manoeuvre_);

  if (const std::optional<Attack> attack = trigger_.consider(situation)) {
    events.push_back({self.player, *attack});
    if (!situation.walks()) progressed_at_ = now;
  }
  if (has_something_to_pick(situation)) events.push_back({self.player, Pick{}});
}

void Bot::press_keys(const Kind& kind, const Entity& self, Tick now,
                     std::vector<Event>& events) const {
  const bool has_thought = life_began_at_ == self.born_at;
  const Move keys = has_thought && in_play(self) ? keys_for(manoeuvre_, kind, self, now) : Move{};
  if (keys != Move{self.held, self.jump_held}) events.push_back({self.player, keys});
}

}  // namespace fracas::bots
