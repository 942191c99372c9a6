// Simulated time, and the real time that is passed in to code that owns no clock.
#pragma once

#include <chrono>
#include <cstdint>

namespace fracas {

inline constexpr int ticks_per_second = 60;

using Ticks = std::chrono::duration<std::int32_t, std::ratio<1, ticks_per_second>>;

// Every match ends by then, so a tick's number never nears the end of its type.
inline constexpr Ticks longest_match = std::chrono::hours{24};

// A moment of a match. Tick 0 is its start, and the state at tick N follows step N.
struct Tick {
  std::int32_t number = 0;

  constexpr auto operator<=>(const Tick&) const = default;
  constexpr Tick& operator++() {
    ++number;
    return *this;
  }
  friend constexpr Tick operator+(Tick tick, Ticks span) { return {tick.number + span.count()}; }
  friend constexpr Tick operator-(Tick tick, Ticks span) { return {tick.number - span.count()}; }
  friend constexpr Ticks operator-(Tick to, Tick from) { return Ticks{to.number - from.number}; }
};

// Later than any match lasts.
inline constexpr Tick never{1'000'000'000};

using Instant = std::chrono::steady_clock::time_point;
using Duration = std::chrono::steady_clock::duration;

}  // namespace fracas
