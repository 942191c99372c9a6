// Tries manoeuvres in the simulation's own prediction, and says what each would cost.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "server/bots/goal.hpp"
#include "server/bots/manoeuvre.hpp"

namespace fracas::bots {

// At a walk, the manoeuvre that gets furthest is best. In a hurry, it is the one that gains most on
// walking, or a long slow flight would beat a short run.
enum class Pace { walk, hurry };

// Costs are in pixels still to go.
class Rehearsal {
 public:
  // `waypoints` are the first of the goal's route, and must outlive it.
  Rehearsal(const Situation& situation, const BotGoal& goal, std::span<const Waypoint> waypoints,
            Pace pace);

  double cost_of(const Manoeuvre& manoeuvre);
  // Whether a manoeuvre of that cost gets on, unharmed.
  bool will_do(double cost) const;

 private:
  // Something harmful, expected to keep its course.
  struct Danger {
    Box box;
    Vec velocity;
    Fixed gravity;
  };
  // How far along the route a body is.
  struct Standing {
    double cost = 0;
    const Waypoint* at = nullptr;  // null if it is off the route
  };

  void notice_dangers();
  // False if it cast the hook and missed.
  bool act(const Manoeuvre& manoeuvre);
  bool has_played_out(const Manoeuvre& manoeuvre, const Entity& body, const Waypoint* at,
                      Ticks elapsed) const;
  double absence_of(const Entity& body) const;
  bool is_in_danger(const Entity& body, Ticks elapsed) const;
  bool touches_prize(const Entity& body) const;
  Standing standing_of(const Entity& body) const;

  const Situation& situation_;
  std::span<const Waypoint> waypoints_;
  std::vector<double> to_go_;  // from each
  std::optional<Box> prize_;
  std::optional<Box> post_;
  double tick_cost_;
  double progress_worth_ = 0;  // of coming to any later waypoint at all
  std::vector<Danger> dangers_;
  World stage_;
  World world_;
};

}  // namespace fracas::bots
