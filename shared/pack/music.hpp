// The music that a pack may name. The tracks themselves come with the game.
#pragma once

#include <array>
#include <string_view>

namespace fracas {

inline constexpr auto music_tracks =
    std::to_array<std::string_view>({"brawl", "teams", "race", "co-op", "calm", "menu"});

}  // namespace fracas
