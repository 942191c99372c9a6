// Draws a map's zones: pads, teleporters, doors and objectives.
#pragma once

#include "client/view/frame_context.hpp"
#include "client/view/painter.hpp"

namespace fracas::view {

// Whether the subject is sent to another zone like it, as to the one hill of several that counts.
[[nodiscard]] bool is_idle(const FrameContext& frame, const Zone& zone);

void draw_zones(Painter& painter, const FrameContext& frame);

}  // namespace fracas::view
