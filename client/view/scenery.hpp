// Draws a map as Tiled does, with its backdrops. The cost follows what is seen, not the map's size.
#pragma once

#include "client/view/frame_context.hpp"
#include "client/view/map_art.hpp"
#include "client/view/painter.hpp"

namespace fracas::view {

// Past this, a frame looks at no more cells. A screen of 4 px tiles has 57,600 in each layer.
inline constexpr std::int64_t max_cells_per_frame = 1'000'000;

void draw_scenery(Painter& painter, const FrameContext& frame, const MapArt& map);
// The layers that hide entities.
void draw_foreground(Painter& painter, const FrameContext& frame, const MapArt& map);

// Covers what was drawn beyond the stage, with a dim backdrop where the map has one that tiles.
void draw_letterbox(Painter& painter, const FrameContext& frame, const MapArt& map);

// The spikes along the top of a view that scrolls, where that hurts.
void draw_ceiling(Painter& painter, const FrameContext& frame);

}  // namespace fracas::view
