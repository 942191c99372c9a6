// Names, teams and the times of runs, as the HUD and the menus write them.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "client/scene/scene.hpp"
#include "shared/base/stopwatch.hpp"

namespace fracas {

// Somebody's name or words, to be put into a line with others. They then run in their own direction
// and leave the order of the rest alone. For the screen only: it may add unseen marks.
[[nodiscard]] std::string isolated(std::string_view words);

// A pack's name for something, as words: `spiked-stair` gives "spiked stair", or "Spiked Stair".
[[nodiscard]] std::string spoken(std::string_view name);
[[nodiscard]] std::string titled(std::string_view name);

// The pack's name for it, else its colour's, such as "Blue". Empty for no team.
[[nodiscard]] std::string_view team_name(const Pack& pack, Team team);
[[nodiscard]] bool is_named_by(const Pack& pack, Team team);

// A dash for who has none.
[[nodiscard]] std::string best_time_text(const Standing& standing);
// Whether best times say more than scores do.
[[nodiscard]] bool are_timed(std::span<const Standing> standings);

}  // namespace fracas
