// Points the way to a mode's objectives, however far away they are.
#pragma once

#include <vector>

#include "client/view/frame_context.hpp"
#include "client/view/painter.hpp"

namespace fracas::view {

struct Waypoint {
  Point at;
  sf::Color colour;
  KindId kind = KindId::none;  // none for a zone
};

// The marked entities, but for what the subject carries, and the marked zone that it is sent to.
[[nodiscard]] std::vector<Waypoint> waypoints_of(const FrameContext& frame);

// An arrow at the edge of the stage for each that is out of sight.
void draw_markers(Painter& painter, const FrameContext& frame);

}  // namespace fracas::view
