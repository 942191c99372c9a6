// One computer player: a goal, a manoeuvre toward it, and a finger on the trigger.
#pragma once

#include <vector>

#include "server/bots/combat.hpp"
#include "server/bots/manoeuvre.hpp"

namespace fracas::bots {

class Bot {
 public:
  // Every few ticks: makes up its mind, attacks and picks.
  void think(const Situation& situation, Navigation& navigation, std::vector<Event>& events);

  // Every tick: carries out its manoeuvre.
  void press_keys(const Kind& kind, const Entity& self, Tick now, std::vector<Event>& events) const;

 private:
  void note_progress(const Situation& situation);
  void give_up(Navigation& navigation);
  void review_goal(const Situation& situation, Navigation& navigation);

  BotGoal goal_;
  Manoeuvre manoeuvre_;
  Trigger trigger_;
  std::vector<EntityId> shunned_;
  Tick life_began_at_ = never;
  Tick goal_chosen_at_;
  Tick progressed_at_;
  Tick hesitates_until_;
};

}  // namespace fracas::bots
