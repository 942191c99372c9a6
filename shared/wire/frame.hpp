// What the snapshots of one beat share. Each entity is rounded once and each change is encoded
// once, however many see it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "shared/geometry/spatial_grid.hpp"
#include "shared/wire/chronicle.hpp"
#include "shared/wire/notice.hpp"

namespace fracas {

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
  std::optional<Code> change(std::uint32_t place, Held held) {
    for (const CachedChange& cached : caches_[place].changes) {
      if (cached.base == held.serial && cached.code.bits != 0) return cached.code;
    }
    return encode_change(place, held);
  }
  void prefetch_base(Held held) const { chronicle_.prefetch_state(held); }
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
    std::uint32_t base = 0;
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
  std::vector<Held> previous_versions_;
  std::vector<Presence> presences_;
  std::vector<Cache> caches_;
  BitWriter codes_;
  std::vector<SpatialGrid::Item> items_;
  SpatialGrid grid_{18};
  std::vector<std::uint64_t> found_;  // a bit for each place
  Chronicle chronicle_;
  std::array<Rumours, rumour_life.count()> rumours_;
};

}  // namespace fracas
