// The grappling hook: its rope, and where it would catch.
#pragma once

#include "client/view/frame_context.hpp"
#include "client/view/painter.hpp"

namespace fracas::view {

void draw_rope(Painter& painter, const FrameContext& frame, const AnimatedEntity& entity);

// Where the player's hook would catch if it were cast now. Nothing unless they aim it, and it is
// free.
[[nodiscard]] std::optional<Point> hold_in_sight(const FrameContext& frame);
void draw_hook_sight(Painter& painter, const FrameContext& frame);

}  // namespace fracas::view
