// Dead reckoning: both ends carry an entity on along its course, so a projectile is sent only once
// and a runner's next position costs few bits.
#pragma once

#include "shared/state/entity_state.hpp"
#include "shared/wire/room_tick.hpp"

namespace fracas {

// A quantised state, and when the entity was in it.
struct EntityVersion {
  EntityState state;
  RoomTick since;

  bool operator==(const EntityVersion&) const = default;
  EntityId id() const { return state.id; }
};

// Where its velocity, and a projectile's gravity, have taken it by then.
[[nodiscard]] EntityState extrapolated(const EntityVersion& version, RoomTick to, const Pack& pack);

// What a client takes for true at `room_tick`. Only a predicted entity is trusted to keep its
// course.
[[nodiscard]] EntityState state_at(const EntityVersion& version, RoomTick room_tick,
                                   const Pack& pack);

// Whether a client that holds `earlier` needs no word of `now`.
[[nodiscard]] bool still_holds(const EntityVersion& earlier, const EntityVersion& now,
                               const Pack& pack);

}  // namespace fracas
