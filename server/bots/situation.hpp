// What one bot knows when it thinks: itself, and what a person in its place would have on screen.
#pragma once

#include <vector>

#include "server/bots/level_tuning.hpp"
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
  const Terrain& terrain() const { return pack[world.match.map].terrain; }
  bool walks() const { return std::holds_alternative<Walk>(kind().motion); }
  Ticks up_to(Ticks most) const { return Ticks{random.below(most.count() + 1)}; }
  Fixed distance_to(Vec point) const;
  // Whether no wall lies between.
  bool sees(Vec point) const;
  // A player or monster that its attacks could harm now.
  bool can_fight(const Entity& other) const;
  bool wants(const Entity& item) const;
  // How it moves per tick, on average: a formation's members stand still between strides.
  Vec drift_of(const Entity& other) const;
};

[[nodiscard]] Fixed length_of(Vec vector);

}  // namespace fracas::bots
