// The states that entities had lately. Each has a serial number, so that the base of a change is
// found without a search.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "shared/base/prefetch.hpp"
#include "shared/wire/extrapolation.hpp"

namespace fracas {

// A client holds this entity in the state of that number.
struct VersionId {
  EntityId id = EntityId::none;
  std::uint32_t serial = 0;

  bool operator==(const VersionId&) const = default;
};

class BaselineHistory {
 public:
  // A state is kept for at least this long.
  static constexpr Ticks memory{128};

  // `version` is no older than those before it.
  VersionId add(const EntityVersion& version) {
    const EntityVersion& oldest = ring_[slot_of(next_)];
    if (oldest.id() != EntityId::none && version.since - oldest.since < memory) grow();
    ring_[slot_of(next_)] = version;
    return {version.id(), next_++};
  }

  // Null if it is forgotten.
  const EntityVersion* find(VersionId held) const {
    const EntityVersion& state = ring_[slot_of(held.serial)];
    return next_ - held.serial <= ring_.size() && state.id() == held.id ? &state : nullptr;
  }
  void prefetch_state(VersionId held) const { prefetch(&ring_[slot_of(held.serial)]); }

 private:
  std::size_t slot_of(std::uint32_t serial) const { return serial & (ring_.size() - 1); }

  void grow() {
    const std::vector<EntityVersion> old =
        std::exchange(ring_, std::vector<EntityVersion>(ring_.size() * 2));
    for (auto serial = next_ - static_cast<std::uint32_t>(old.size()); serial != next_; ++serial) {
      ring_[slot_of(serial)] = old[serial & (old.size() - 1)];
    }
  }

  std::vector<EntityVersion> ring_ = std::vector<EntityVersion>(64);  // a power of two
  std::uint32_t next_ = 0;
};

}  // namespace fracas
