// The parts of the HUD that stay in their corners.
#pragma once

#include "client/view/feed.hpp"
#include "client/view/painter.hpp"

namespace fracas::view {

// In units of the interface.
inline constexpr float vitals_width = 236;
inline constexpr float headline_width = 116;

// Hp, weapons, cooldowns and timed effects.
void draw_vitals(Painter& painter, const FrameContext& frame, Spot top_left);
// The clock or the depth, between the teams' scores.
void draw_headline(Painter& painter, const FrameContext& frame, Spot top_centre);
// The pack's readouts, in a row.
void draw_dials(Painter& painter, const FrameContext& frame, Spot top_centre);
void draw_boss_bar(Painter& painter, const FrameContext& frame, Spot bottom_centre);
void draw_feed(Painter& painter, const FrameContext& frame, const Feed& feed, Spot top_right);
void draw_leaders(Painter& painter, const FrameContext& frame, Spot bottom_right);

// Each phrase in its colour, from `at` rightward.
void draw_sentence(Painter& painter, const Sentence& sentence, Spot at, float size, float opacity);
[[nodiscard]] float width_of(Painter& painter, const Sentence& sentence, float size);

}  // namespace fracas::view
