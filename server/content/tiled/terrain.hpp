// A Tiled map's terrain, from its layers, its tiles' collision shapes and its objects.
#pragma once

#include <functional>
#include <vector>

#include "server/content/draft.hpp"
#include "server/content/tiled/map.hpp"

namespace fracas::tiled {

// What an object stands for: open if it is no terrain.
using GroundOfObject = std::function<Ground(const Object&, const Layer&)>;

struct TerrainGrid {
  std::int32_t cells_per_tile = 1;  // along each side
  std::vector<Ground> cells;        // row by row
};

// The grid is as coarse as the shapes allow. Where it can't be as fine, their edges go to the
// nearest line of it.
[[nodiscard]] TerrainGrid terrain_in(const Map& map, Region field, const GroundOfObject& ground_of,
                                     Draft& draft);

}  // namespace fracas::tiled
