// What the snapshots of one beat share. Each entity is rounded once and each change is encoded
// once, however many see it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "shared/geometry/spatial_grid.hpp"
#include "shared/wire/notice.hpp"

namespace fracas {

// A client holds this entity as it was at that beat, of which this has the low bits.
struct Held {
  EntityId id = EntityId::none;
  std::uint32_t since = 0;

  bool operator==(const Held&) const = default;
};

// An outcome for whoever is near it.
struct Rumour {
  Box area;
  PlayerId actor = PlayerId::none;
  PlayerId target = PlayerId::none;
  Code code;
};

// Whether a player gets it through their `NoticeQueue`, not as a rumour.
[[nodiscard]] bool concerns_everyone(const Outcome& outcome);

// Serves one match.
class Frame {
 public:
  // How long a state can be the base of a change.
  static constexpr Ticks memory{128};
  // How long a rumour waits for a viewer's next snapshot.
  static constexpr Ticks rumour_life{12};

  explicit Frame(SharedPack pack) : lens_(std::move(pack)) {}

  // After every step.
  void spread(const Outcomes& outcomes, const World& world, Beat beat);
  // Before the first snapshot of a beat.
  void capture(const World& world, Beat beat);

  const Lens& lens() const { return lens_; }
  Beat beat() const { return beat_; }
  // The entities in play, in order of id. The functions below take places in these lists.
  std::span<const Sighting> sightings() const { return sightings_; }
  std::span<const Held> versions() const { return versions_; }
  Vec position_of(std::uint32_t place) const { return items_[place].box.centre(); }

  // Replaces `places` with those in `area`, in rising order. A formation is there whole or not at
  // all, as prediction needs.
  void find(Box area, std::vector<std::uint32_t>& places);

  Code whole(std::uint32_t place);
  // Nothing if the held state is forgotten.
  std::optional<Code> change(std::uint32_t place, Held held) {
    for (const CachedChange& cached : caches_[place].changes) {
      if (cached.since == held.since && cached.code.bits != 0) return cached.code;
    }
    return encode_change(place, held);
  }
  const BitWriter& codes() const { return codes_; }

  struct Rumours {
    Beat beat;
    std::vector<Rumour> list;
    BitWriter codes;
  };
  // Null if that beat had none, or they have expired.
  const Rumours* rumours_of(Beat beat) const;

 private:
  struct CachedChange {
    std::uint32_t since = 0;
    Code code;
  };
  struct Cache {
    std::array<CachedChange, 2> changes;
    Code whole;
  };

  void cover_formations(const World& world);
  std::optional<Code> encode_change(std::uint32_t place, Held held);

  Lens lens_;
  Beat beat_;
  std::vector<Sighting> sightings_;
  std::vector<Sighting> previous_;
  std::vector<Held> versions_;
  std::vector<Cache> caches_;
  BitWriter codes_;
  std::vector<SpatialGrid::Item> items_;
  SpatialGrid grid_{18};
  std::vector<std::uint64_t> found_;  // a bit for each place
  // By beat: the states that began then, in order of id.
  std::array<std::vector<Sighting>, memory.count()> history_;
  std::array<Rumours, rumour_life.count()> rumours_;
};

}  // namespace fracas
