// Choosing one's character, its colour and its hat. Each choice is saved at once.
#pragma once

#include "shared/base/ids.hpp"

namespace fracas::screens {

struct Client;

// Whoever plays alone is the first player.
inline constexpr PlayerId first_player{1};

// Whether it stays open. Without a chosen colour, the preview has that of `player`.
[[nodiscard]] bool draw_character_page(Client& client, PlayerId player = first_player);

}  // namespace fracas::screens
