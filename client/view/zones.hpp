// Draws a map's zones: pads, teleporters, doors and objectives.
#pragma once

#include "client/view/frame_context.hpp"
#include "client/view/painter.hpp"

namespace fracas::view {

void draw_zones(Painter& painter, const FrameContext& frame);

}  // namespace fracas::view
