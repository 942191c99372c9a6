// Entities between two ticks, for a live match and a log alike.
#pragma once

#include <span>
#include <vector>

#include "shared/state/entity_state.hpp"

namespace fracas {

// Carried on by its velocity, for `ticks` that may be negative.
[[nodiscard]] EntityState moved_on(EntityState state, double ticks);

// A `part` of the way. What can't be blended is as at the nearer end, and what has respawned,
// teleported, changed hands or been put elsewhere doesn't slide to the new place.
[[nodiscard]] EntityState between(const EntityState& from, const EntityState& to, double part);

// Appends each of `from`, blended with its like in `to` if it has one. Both are in order of id.
void blend(std::span<const EntityState> from, std::span<const EntityState> to, double part,
           std::vector<EntityState>& states);

// Others are drawn in the past, and platforms as predicted. This takes the bodies on or just over a
// platform along from where it `was` to where it `is`, so that they keep their footing.
void carry_riders(const Pack& pack, const EntityState& was, const EntityState& is,
                  std::span<EntityState> bodies);

}  // namespace fracas
