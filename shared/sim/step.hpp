// The simulation: a match is a pure function of its pack, its seed and its events.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "shared/sim/world.hpp"

namespace fracas {

struct Setup {
  MapId map{};
  std::uint64_t seed = 0;
  MatchOptions options;
  // The rest is for scenarios. Placed players get the ids 1, 2 and so on, in their order here.
  Switch spawning = Switch::on;
  Switch judging = Switch::on;
  std::vector<Placement> placements;
};

struct Opening {
  World world;        // at tick 0
  Outcomes outcomes;  // what appeared in it
};

[[nodiscard]] Opening start_match(const Pack& pack, const Setup& setup);

// Advances the world by one tick.
Outcomes step(World& world, const Pack& pack, std::span<const Event> events);

// The part of a step that a client can predict, for a world with only some of the match in it: the
// match record, a player with their character, and any platforms, crumbles, projectiles, drifters
// and whole formations. It moves those exactly as `step` does, uses skills and meets the map's
// zones and hazards. It spawns, collects and judges nothing, and no attack or touch harms anything.
Outcomes predict(World& world, const Pack& pack, std::span<const Event> events);

// Applies one event to a copy of the world, and lets no time pass, so that a script sees what it
// has decided. That copy can't be stepped.
void preview(World& world, const Pack& pack, const Event& event);

}  // namespace fracas
