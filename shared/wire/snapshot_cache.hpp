// What the snapshots of one room tick share. Each entity is rounded once and each change is encoded
// once, however many see it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "shared/geometry/spatial_grid.hpp"
#include "shared/sim/world.hpp"
#include "shared/wire/baseline_history.hpp"
#include "shared/wire/entity_codec.hpp"
#include "shared/wire/outcome_codec.hpp"

namespace fracas {

// An outcome for whoever is near it.
struct UnreliableOutcome {
  Box area;
  PlayerId actor = PlayerId::none;
  PlayerId target = PlayerId::none;
  Code code;
};

// Serves one match.
class SnapshotCache {
 public:
  // How long a unreliable outcome waits for a viewer's next snapshot.
  static constexpr Ticks unreliable_life{12};

  explicit SnapshotCache(SharedPack pack) : pack_(std::move(pack)) {}

  // After every step.
  void spread(const Outcomes& outcomes, const World& world, RoomTick room_tick);
  // Before the first snapshot of a room tick.
  void capture(const World& world, RoomTick room_tick);

  const Pack& pack() const { return *pack_; }
  RoomTick room_tick() const { return room_tick_; }
  // The entities in play, in order of id. The functions below take places in these lists.
  std::span<const EntityVersion> entities() const { return entities_; }
  std::span<const VersionId> versions() const { return versions_; }
  // For weighing one entity against another, where floats are exact enough and quick.
  struct Spot {
    float x = 0;
    float y = 0;
  };
  struct Presence {
    Spot spot;
    float importance = 1;
  };
  std::span<const Presence> presences() const { return presences_; }

  // Replaces `places` with those in `area`, in rising order. A formation is there whole or not at
  // all, as prediction needs.
  void find(Box area, std::vector<std::uint32_t>& places);

  Code whole(std::uint32_t place);
  // Nothing if the held state is forgotten.
  std::optional<Code> change(std::uint32_t place, VersionId held) {
    for (const CachedChange& cached : caches_[place].changes) {
      if (cached.base == held.serial && cached.code.bits != 0) return cached.code;
    }
    return encode_change(place, held);
  }
  void prefetch_base(VersionId held) const { history_.prefetch_state(held); }
  const BitWriter& codes() const { return codes_; }

  struct UnreliableOutcomes {
    RoomTick room_tick;
    std::vector<UnreliableOutcome> list;
    BitWriter codes;
  };
  // Null if that room tick had none, or they have expired.
  const UnreliableOutcomes* unreliable_of(RoomTick room_tick) const;

 private:
  struct CachedChange {
    std::uint32_t base = 0;
    Code code;
  };
  struct Cache {
    std::array<CachedChange, 2> changes;
    Code whole;
  };

  EntityCodec codec() const { return {*pack_, room_tick_, tick_}; }
  void cover_formations(const World& world);
  std::optional<Code> encode_change(std::uint32_t place, VersionId held);

  SharedPack pack_;
  RoomTick room_tick_;
  Tick tick_;
  std::vector<EntityVersion> entities_;
  std::vector<EntityVersion> previous_;
  std::vector<VersionId> versions_;
  std::vector<VersionId> previous_versions_;
  std::vector<Presence> presences_;
  std::vector<Cache> caches_;
  BitWriter codes_;
  std::vector<SpatialGrid::Item> items_;
  SpatialGrid grid_{18};
  std::vector<std::uint64_t> found_;  // a bit for each place
  BaselineHistory history_;
  std::array<UnreliableOutcomes, unreliable_life.count()> unreliable_;
};

}  // namespace fracas
