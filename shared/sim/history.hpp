// Where hitboxes stood in the recent past, so that an attack can strike what its player saw.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "shared/base/ids.hpp"
#include "shared/geometry/fixed.hpp"

namespace fracas {

// The positions after one tick. It never changes, so it is hashed once and not in every step.
class Trace {
 public:
  struct Mark {
    EntityId entity = EntityId::none;
    Vec position;

    bool operator==(const Mark&) const = default;
  };

  // `marks` are in order of id. None moved further than `stride` along an axis in that tick.
  Trace(std::vector<Mark> marks, Fixed stride);

  bool operator==(const Trace&) const = default;
  std::span<const Mark> marks() const { return marks_; }
  Fixed stride() const { return stride_; }
  std::uint64_t hash() const { return hash_; }
  std::optional<Vec> position_of(EntityId entity) const;

 private:
  std::vector<Mark> marks_;
  Fixed stride_;
  std::uint64_t hash_;
};

}  // namespace fracas
