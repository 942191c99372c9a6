// The parts of the HUD that stay in their corners.
#pragma once

#include "client/view/feed.hpp"
#include "client/view/painter.hpp"

namespace fracas::view {

// From the edge of the window, in units of the interface.
inline constexpr float hud_margin = 12;

// Top left: hp, weapons and cooldowns.
void draw_vitals(Painter& painter, const Frame& frame);
// Top centre: the clock or the depth, between the teams' scores.
void draw_headline(Painter& painter, const Frame& frame);
// Top right.
void draw_feed(Painter& painter, const Frame& frame, const Feed& feed);
void draw_leaders(Painter& painter, const Frame& frame, Spot bottom_right);

// Each phrase in its colour, from `at` rightward.
void draw_sentence(Painter& painter, const Sentence& sentence, Spot at, float size, float opacity);
[[nodiscard]] float width_of(Painter& painter, const Sentence& sentence, float size);

}  // namespace fracas::view
