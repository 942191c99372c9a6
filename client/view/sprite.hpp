// Draws one frame of a sheet: in its colours, as a flat shape, or as a rim around that shape.
#pragma once

#include "client/view/painter.hpp"

namespace fracas::view {

[[nodiscard]] Corners corners_of(const Sheet& sheet, const Placement& placement);

void draw_sprite(Painter& painter, const Sheet& sheet, const Placement& placement);
void draw_silhouette(Painter& painter, const Sheet& sheet, const Placement& placement,
                     sf::Color colour);
// `width` is in pixels of the world. It goes behind the sprite, and takes one quad.
void draw_rim(Painter& painter, const Sheet& sheet, const Placement& placement, double width,
              sf::Color colour);

}  // namespace fracas::view
