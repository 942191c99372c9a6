// How the menus look: the colours of the game's own HUD, on round and chunky shapes.
#pragma once

#include <imgui.h>

#include "client/view/palette.hpp"

namespace fracas::screens {

namespace theme {
inline const sf::Color sheet{0x2b, 0x23, 0x48};   // a panel
inline const sf::Color well{0x1f, 0x19, 0x35};    // what is sunk into it: fields and lists
inline const sf::Color raised{0x51, 0x45, 0x8f};  // what can be pressed
inline const sf::Color rim{0x65, 0x57, 0xa8};
}  // namespace theme

inline ImU32 packed(sf::Color colour) { return IM_COL32(colour.r, colour.g, colour.b, colour.a); }

[[nodiscard]] ImGuiStyle game_style(float scale);

}  // namespace fracas::screens
