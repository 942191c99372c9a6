// An entity's bits in a snapshot: how it differs from what the client expects.
#pragma once

#include "shared/wire/bits.hpp"
#include "shared/wire/extrapolation.hpp"

namespace fracas {

// Serves the entities of one snapshot.
struct EntityCodec {
  const Pack& pack;
  RoomTick room_tick;
  Tick tick;

  // With no `base` it is written whole. The id is left to the caller.
  void write(const EntityVersion& version, const EntityVersion* base, BitWriter& bits) const;
  // What it gives is safe to draw, unless the reader has failed.
  EntityVersion read(EntityId id, const EntityVersion* base, BitReader& bits) const;
};

}  // namespace fracas
