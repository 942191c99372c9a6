// A room's own time, by which both ends speak of ticks.
#pragma once

#include <compare>
#include <cstdint>

#include "shared/base/time.hpp"

namespace fracas {

// Counts a room's ticks through all its matches and pauses, so that a client's clock never has to
// start again.
struct Beat {
  std::int64_t number = 0;

  constexpr auto operator<=>(const Beat&) const = default;
  friend constexpr Beat operator+(Beat beat, Ticks span) { return {beat.number + span.count()}; }
  friend constexpr Beat operator-(Beat beat, Ticks span) { return {beat.number - span.count()}; }
  // Wraps for beats that are more than a year apart.
  friend constexpr Ticks operator-(Beat to, Beat from) {
    return Ticks{static_cast<std::int32_t>(to.number - from.number)};
  }
};

// A beat from the network, in a range where no sum can overflow and a double is exact.
constexpr Beat beat_from(std::uint64_t number) {
  return {static_cast<std::int64_t>(number & ((std::uint64_t{1} << 40) - 1))};
}

}  // namespace fracas
