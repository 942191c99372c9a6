// Where a bot wants to be: at its objective, at an item, in reach of a foe, or on a safe stair.
#pragma once

#include <optional>
#include <span>

#include "server/bots/situation.hpp"

namespace fracas::bots {

struct BotGoal {
  EntityId subject = EntityId::none;
  Box destination;
  bool is_prize = false;    // the body has to touch the subject, or else the destination
  bool is_duty = false;     // it comes of the objective, and is worth a route of any length
  std::optional<Box> post;  // a zone that it is in, and is to stay in
  Objective objective;      // that the bot had when it chose
  // What is left of it; the first is the last place reached. Empty until one has been found.
  Route route;
};

// `shunned` are subjects that it gave up on.
[[nodiscard]] BotGoal choose_goal(const Situation& situation, std::span<const EntityId> shunned,
                                  EntityId present_subject);

// What the body has to touch now, if anything.
[[nodiscard]] std::optional<Box> prize_of(const Situation& situation, const BotGoal& goal);

}  // namespace fracas::bots
