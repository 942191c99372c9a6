// What one bot knows when it thinks: itself, and what a person in its place would have on screen.
#pragma once

#include <vector>

#include "server/bots/level_tuning.hpp"
#include "server/bots/route.hpp"
#include "shared/sim/queries.hpp"

namespace fracas::bots {

struct Situation {
  const World& world;
  const Pack& pack;
  const Player& player;
  const Entity& self;
  const LevelTuning& tuning;
  Random& random;
  std::vector<const Entity*> in_view;  // without itself

  const Kind& kind() const { return pack[self.kind]; }
  const Map& map() const { return pack[world.match.map]; }
  const Terrain& terrain() const { return map().terrain; }
  bool walks() const { return std::holds_alternative<Walk>(kind().motion); }
  bool has_hook() const { return walks() && has_skill(player, kind().hook); }
  // Only if it has one.
  const Hook& hook() const { return std::get<Hook>(pack[kind().hook].effect); }
  Waypoint stop_at(Vec point) const { return bots::stop_at(point, kind(), terrain()); }
  Ticks up_to(Ticks most) const { return Ticks{random.below(most.count() + 1)}; }
  Fixed distance_to(Vec point) const;
  // Whether no wall or closed door lies between.
  bool sees(Vec point) const;
  // A player or monster that its attacks could harm now.
  bool can_fight(const Entity& other) const;
  bool wants(const Entity& item) const;
  // Of what it wants: a weapon, a power-up, or health when it is badly hurt.
  bool needs(const Entity& item) const;
  // How it moves per tick, on average: a formation's members stand still between strides.
  Vec drift_of(const Entity& other) const;
};

}  // namespace fracas::bots
