// Where a bot wants to be: at an item, in reach of a foe, or on a safe stair.
#pragma once

#include <optional>
#include <span>

#include "server/bots/navigation.hpp"
#include "server/bots/situation.hpp"

namespace fracas::bots {

struct BotGoal {
  EntityId subject = EntityId::none;
  Route route;  // what is left of it; the first is the last place reached
};

// `shunned` are subjects that it gave up on. None while the map is still being surveyed.
[[nodiscard]] std::optional<BotGoal> choose_goal(const Situation& situation, Navigation& navigation,
                                                 std::span<const EntityId> shunned,
                                                 EntityId present_subject);

// Whether a body has come to a place of a route.
[[nodiscard]] bool is_at(const Situation& situation, const Entity& body, Vec place);

}  // namespace fracas::bots
