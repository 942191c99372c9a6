// A second or so of key presses. A bot imagines a few, tries each in the simulation's own
// prediction, and takes the one that gets it furthest unharmed. So it needs no rules of its own
// for jumping, dodging or any way of moving that a pack may have.
#pragma once

#include "server/bots/goal.hpp"

namespace fracas::bots {

struct Manoeuvre {
  Direction opening;  // held until `steers_from`
  Tick steers_from;
  Vec target;  // steered for from then on
  Tick jump_at = never;
  Ticks jump_for{};
  Tick jump_again_at = never;
};

// The keys to hold in the step after `now`.
[[nodiscard]] Move keys_for(const Manoeuvre& manoeuvre, const Kind& kind, const Entity& body,
                            Tick now);

[[nodiscard]] Manoeuvre choose_manoeuvre(const Situation& situation, const BotGoal& goal,
                                         const Manoeuvre& present);

}  // namespace fracas::bots
