// How local play feels on a given network, measured.
#pragma once

#include <cstdint>

#include "shared/pack/pack.hpp"
#include "tests/netsim/network.hpp"

namespace fracas::netsim {

inline constexpr Weather bad_weather{.round_trip = 150ms, .jitter = 20ms, .loss = 0.05};
inline constexpr Weather awful_weather{.round_trip = 300ms, .jitter = 20ms, .loss = 0.25};

struct Share {
  std::uint64_t part = 0;
  std::uint64_t whole = 0;

  double percent() const { return 100.0 * static_cast<double>(part) / static_cast<double>(whole); }
};

// Of all changes of the held keys: those that applied on the tick for which they were predicted.
[[nodiscard]] Share presses_on_time(Weather weather, Duration span, std::uint64_t seed);

enum class Gait { running, hooking };

// Of the snapshots of a player whom nothing strikes: those that corrected the prediction. The span
// and the whole count only the time in play; a correction counts whenever it comes.
[[nodiscard]] Share snapshots_corrected(const SharedPack& pack, Weather weather, Duration span,
                                        std::uint64_t seed, Gait gait = Gait::running);

// Of the beams aimed at a moving player as drawn: those that hit.
[[nodiscard]] Share beams_that_hit(Weather weather, Duration span, std::uint64_t seed);

// Of four players: those who were dropped, or had to connect again.
[[nodiscard]] Share players_dropped(Weather weather, Duration span, std::uint64_t seed);

}  // namespace fracas::netsim
