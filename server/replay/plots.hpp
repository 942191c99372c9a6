// A report's pictures, as SVG. They hold numbers only, and take their looks from the page.
#pragma once

#include <span>
#include <string>

#include "server/replay/tally.hpp"

namespace fracas::replay {

// Lines differ by the classes "p0" to "p7".
inline constexpr std::size_t plotted_players = 8;

[[nodiscard]] std::string score_plot(std::span<const PlayerTally> players, Tick first, Tick last);
[[nodiscard]] std::string movement_plot(const Tally& tally, const Pack& pack);
[[nodiscard]] std::string defeat_plot(const Tally& tally, const Pack& pack);

}  // namespace fracas::replay
