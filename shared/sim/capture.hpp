// From the simulation's entities to what can be seen of them, and back for prediction.
#pragma once

#include "shared/sim/world.hpp"
#include "shared/state/entity_state.hpp"

namespace fracas {

// `entity` is one of the world's, or anything that stood in it at that tick.
[[nodiscard]] EntityState state_of(const Entity& entity, const World& world, const Pack& pack);

// What the state doesn't tell keeps its default.
[[nodiscard]] Entity entity_of(const EntityState& state);

}  // namespace fracas
