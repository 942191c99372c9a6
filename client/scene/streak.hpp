// What counts as a streak, for a log's highlights and for the cue that a player hears.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>

#include "shared/base/time.hpp"

namespace fracas {

// A streak is one player's defeats, each this soon after the one before and with no fall between.
inline constexpr Ticks longest_streak_pause = std::chrono::seconds{5};
// Where monsters come without a break, a streak would else last for the whole match.
inline constexpr Ticks longest_streak = std::chrono::seconds{12};

// In monsters.
inline constexpr std::int64_t worth_of_rival = 3;
inline constexpr std::int64_t least_streak_worth = 2 * worth_of_rival;

// The last tick at which a streak with defeats from `first` to `last` can go on.
[[nodiscard]] constexpr Tick streak_deadline(Tick first, Tick last) {
  return std::min(last + longest_streak_pause, first + longest_streak);
}

}  // namespace fracas
