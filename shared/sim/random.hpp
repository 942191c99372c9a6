// The match's source of chance: SplitMix64, the same on every compiler.
#pragma once

#include <cstdint>

#include "shared/geometry/fixed.hpp"

namespace fracas {

struct Random {
  std::uint64_t state = 0;

  bool operator==(const Random&) const = default;

  constexpr std::uint64_t next() {
    std::uint64_t bits = state += 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }

  // From 0 to `bound` - 1.
  template <typename Integer>
  constexpr Integer below(Integer bound) {
    return static_cast<Integer>(next() % static_cast<std::uint64_t>(bound));
  }

  // Both ends included; `low` if there is nothing between them.
  constexpr Fixed between(Fixed low, Fixed high) {
    return high < low ? low : low + Fixed{below((high - low).units + 1)};
  }
};

}  // namespace fracas
