// Draws a map's zones: pads, teleporters, doors and objectives.
#pragma once

#include "client/view/frame_context.hpp"
#include "client/view/painter.hpp"

namespace fracas::view {

// The one that the subject is sent to. For a spectator it is the one with a marked entity in it,
// such as the hill under the crown. Null if there is none.
[[nodiscard]] const Zone* due_zone(const FrameContext& frame);
// Whether another like it is due. Such a zone is drawn faint and still.
[[nodiscard]] bool is_idle(const Zone& zone, const Zone* due);

void draw_zones(Painter& painter, const FrameContext& frame);

}  // namespace fracas::view
