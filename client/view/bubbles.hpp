// The emotes above characters' heads.
#pragma once

#include "client/view/frame_context.hpp"
#include "client/view/painter.hpp"

namespace fracas::view {

void draw_emotes(Painter& painter, const FrameContext& frame);

}  // namespace fracas::view
