// A world as a message, and back.
#pragma once

#include <span>

#include "shared/base/result.hpp"
#include "shared/sim/world.hpp"

namespace fracas {

namespace proto {
class World;
}

// Calls `visit(name, records)` with a vector, or with a span for what the world has one of.
void for_each_table(Is<World> auto& world, auto visit) {
  // A new member of the world stops this from compiling until it is listed.
  [[maybe_unused]] auto& [tick, random, match, entities, players, labels, marches, crumbles,
                          respawn_timers, history, absent_players, absent_characters, contacts,
                          incidents, variables, variable_names] = world;
  visit("random", std::span{&random, 1});
  visit("match", std::span{&match, 1});
  visit("entities", entities);
  visit("players", players);
  visit("marches", marches);
  visit("crumbles", crumbles);
  visit("comebacks", respawn_timers);
  visit("absent_players", absent_players);
  visit("absent_characters", absent_characters);
  visit("contacts", contacts);
  visit("incidents", incidents);
  visit("variables", variables);
}

[[nodiscard]] proto::World to_keyframe(const World& world);

// What it accepts is safe to step. A field that the keyframe lacks takes its default and an unknown
// one is skipped, so that a match carries on under other rules.
[[nodiscard]] Result<World> from_keyframe(const proto::World& keyframe, const Pack& pack);

}  // namespace fracas
