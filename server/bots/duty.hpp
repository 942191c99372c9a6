// The goals of a bot that the mode's script has given an objective.
#pragma once

#include "server/bots/goal.hpp"

namespace fracas::bots {

// None if it has no objective, or the objective is gone.
[[nodiscard]] std::optional<BotGoal> goal_of_duty(const Situation& situation,
                                                  std::span<const EntityId> shunned,
                                                  EntityId present_subject);

}  // namespace fracas::bots
