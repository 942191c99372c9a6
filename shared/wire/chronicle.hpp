// The states that entities had lately. Each has a serial number, so that the base of a change is
// found without a search.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "shared/base/prefetch.hpp"
#include "shared/wire/sighting.hpp"

namespace fracas {

// A client holds this entity in the state of that number.
struct Held {
  EntityId id = EntityId::none;
  std::uint32_t serial = 0;

  bool operator==(const Held&) const = default;
};

class Chronicle {
 public:
  // A state is kept for at least this long.
  static constexpr Ticks memory{128};

  // `sighting` is no older than those before it.
  Held add(const Sighting& sighting) {
    const Sighting& oldest = ring_[slot_of(next_)];
    if (oldest.id != EntityId::none && sighting.since - oldest.since < memory) grow();
    ring_[slot_of(next_)] = sighting;
    return {sighting.id, next_++};
  }

  // Null if it is forgotten.
  const Sighting* find(Held held) const {
    const Sighting& state = ring_[slot_of(held.serial)];
    return next_ - held.serial <= ring_.size() && state.id == held.id ? &state : nullptr;
  }
  void prefetch_state(Held held) const { prefetch(&ring_[slot_of(held.serial)]); }

 private:
  std::size_t slot_of(std::uint32_t serial) const { return serial & (ring_.size() - 1); }

  void grow() {
    const std::vector<Sighting> old = std::exchange(ring_, std::vector<Sighting>(ring_.size() * 2));
    for (auto serial = next_ - static_cast<std::uint32_t>(old.size()); serial != next_; ++serial) {
      ring_[slot_of(serial)] = old[serial & (old.size() - 1)];
    }
  }

  std::vector<Sighting> ring_ = std::vector<Sighting>(64);  // a power of two
  std::uint32_t next_ = 0;
};

}  // namespace fracas
