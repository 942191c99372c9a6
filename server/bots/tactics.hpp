// A bot imagines a few manoeuvres, rehearses each, and takes the one that gets it furthest
// unharmed. So it needs no rules of its own for jumping, swinging, dodging or any way of moving
// that a pack may have.
#pragma once

#include "server/bots/goal.hpp"
#include "server/bots/manoeuvre.hpp"

namespace fracas::bots {

// No manoeuvre takes a body further along its route.
inline constexpr std::size_t most_waypoints_ahead = 40;

[[nodiscard]] Manoeuvre choose_manoeuvre(const Situation& situation, const BotGoal& goal,
                                         const Manoeuvre& present);

}  // namespace fracas::bots
