// A room's own time, by which both ends speak of ticks.
#pragma once

#include <compare>
#include <cstdint>

#include "shared/base/time.hpp"

namespace fracas {

// Counts a room's ticks through all its matches and pauses, so that a client's clock never has to
// start again.
struct RoomTick {
  std::int64_t number = 0;

  constexpr auto operator<=>(const RoomTick&) const = default;
  friend constexpr RoomTick operator+(RoomTick room_tick, Ticks span) {
    return {room_tick.number + span.count()};
  }
  friend constexpr RoomTick operator-(RoomTick room_tick, Ticks span) {
    return {room_tick.number - span.count()};
  }
  // Wraps for room ticks that are more than a year apart.
  friend constexpr Ticks operator-(RoomTick to, RoomTick from) {
    return Ticks{static_cast<std::int32_t>(to.number - from.number)};
  }
};

// A room tick from the network, in a range where no sum can overflow and a double is exact.
constexpr RoomTick room_tick_from(std::uint64_t number) {
  return {static_cast<std::int64_t>(number & ((std::uint64_t{1} << 40) - 1))};
}

}  // namespace fracas
