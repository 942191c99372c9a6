// Directions, in integers.
#pragma once

#include <cstdint>

#include "shared/geometry/fixed.hpp"

namespace fracas {

inline constexpr std::int32_t full_turn = 3600;

// Tenths of a degree: 0 is right and 900 down. Any value is valid, and wraps.
struct Angle {
  std::int32_t tenths = 0;

  constexpr bool operator==(const Angle&) const = default;
};

constexpr Angle degrees(std::int32_t count) { return {count * 10}; }

// The same direction, from 0 to 3599.
constexpr Angle wrapped(Angle angle) {
  return {(angle.tenths % full_turn + full_turn) % full_turn};
}

// The vector of that direction and length. It is exact along the axes.
[[nodiscard]] Vec along(Angle angle, Fixed length);

// The nearest angle to a vector; 0 for no vector.
[[nodiscard]] Angle angle_of(Vec vector);

// How much of a vector lies along a direction; negative if it points the other way.
[[nodiscard]] Fixed component_of(Vec vector, Angle angle);

}  // namespace fracas
