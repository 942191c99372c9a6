// How timed effects show on a body.
#pragma once

#include "client/view/frame_context.hpp"
#include "client/view/painter.hpp"

namespace fracas::view {

// Behind it: haste, slowness and added damage.
void draw_wake(Painter& painter, const FrameContext& frame, const AnimatedEntity& entity);
// Over it: a shield.
void draw_bubble(Painter& painter, const FrameContext& frame, const AnimatedEntity& entity);

}  // namespace fracas::view
