// One computer player: a goal, a manoeuvre toward it, and a finger on the trigger.
#pragma once

#include <optional>
#include <vector>

#include "server/bots/combat.hpp"
#include "server/bots/goal.hpp"
#include "server/bots/manoeuvre.hpp"
#include "server/bots/route_search.hpp"

namespace fracas::bots {

class Bot {
 public:
  // Every tick: ticks off the waypoints that it has come to, and goes on with a long search for a
  // route, out of a budget of places that all bots share.
  void follow_route(const Entity& self, Tick now, Navigation& navigation, std::int32_t& budget);

  // Every few ticks: makes up its mind, attacks and picks.
  void think(const Situation& situation, Navigation& navigation, std::vector<Event>& events);

  // Every tick: carries out its manoeuvre.
  void press_keys(const Kind& kind, const Entity& self, Tick now, std::vector<Event>& events) const;

 private:
  // A goal whose route is still being looked for.
  struct Plan {
    BotGoal goal;
    RouteSearch search;
  };

  bool is_stuck(Tick now) const;
  void give_up(Navigation& navigation);
  bool is_goal_due(const Situation& situation) const;
  bool route_serves(const Situation& situation, const BotGoal& goal) const;
  void review_goal(const Situation& situation, Navigation& navigation);
  void take_up(BotGoal goal, const Situation& situation);

  BotGoal goal_;
  std::optional<Plan> plan_;
  Manoeuvre manoeuvre_;
  Trigger trigger_;
  std::vector<EntityId> shunned_;
  Tick life_began_at_ = never;
  Tick goal_chosen_at_;
  Tick progressed_at_;
  Tick hesitates_until_;
};

}  // namespace fracas::bots
