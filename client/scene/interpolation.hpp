// Entities between two ticks, for a live match and a log alike.
#pragma once

#include <span>
#include <vector>

#include "shared/state/entity_state.hpp"

namespace fracas {

// Carried on by its velocity, for `ticks` that may be negative.
[[nodiscard]] EntityState moved_on(EntityState state, double ticks);

// A `part` of the way. What can't be blended is as at the nearer end, and who has respawned doesn't
// slide to the new place.
[[nodiscard]] EntityState between(const EntityState& from, const EntityState& to, double part);

// Appends each of `from`, blended with its like in `to` if it has one. Both are in order of id.
void blend(std::span<const EntityState> from, std::span<const EntityState> to, double part,
           std::vector<EntityState>& states);

}  // namespace fracas
