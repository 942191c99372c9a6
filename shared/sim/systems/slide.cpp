#include "shared/sim/systems/slide.hpp"

#include <algorithm>

namespace fracas {
namespace {

// The two sides of a box along one axis.
struct Sides {
  Fixed Box::* low;
  Fixed Box::* high;
};

bool stops(Ground ground, Barriers barriers, bool falling) {
  return ground == Ground::solid || (falling && barriers == Barriers::walls_and_platforms &&
                                     (ground == Ground::platform || ground == Ground::crumble));
}

Fixed slide(const Step& step, Box body, Vec motion, Sides sides, Barriers barriers) {
  const bool forward = motion.x + motion.y > Fixed{};
  const auto gap_to = [&](Fixed face) {
    return forward ? face - body.*sides.high : body.*sides.low - face;
  };
  const Terrain& terrain = step.map.terrain;
  Box edge = terrain.bounds();
  if (step.pack.scroll) edge = {edge.left, -farthest, edge.right, farthest};

  // A body that entered from outside may come further in, but not go further out.
  Fixed reach = std::clamp(gap_to(edge.*(forward ? sides.high : sides.low)), Fixed{},
                           magnitude(motion.x + motion.y));
  if (barriers != Barriers::edge_only && reach > Fixed{}) {
    const Box way = swept(body, motion);
    const auto stop_at = [&](Box barrier) {
      const Fixed gap = gap_to(barrier.*(forward ? sides.low : sides.high));
      if (gap >= Fixed{}) reach = std::min(reach, gap);
    };
    for_each_cell(terrain.cells_under(way), [&](Cell cell) {
      if (stops(ground_at(step.world, step.pack, cell), barriers, motion.y > Fixed{}))
        stop_at(terrain.box_of(cell));
    });
    for_each_closed_door(step.map, step.world.match, [&](Box door) {
      if (overlap(door, way)) stop_at(door);
    });
  }
  return forward ? reach : -reach;
}

}  // namespace

Fixed slide_sideways(const Step& step, Box body, Fixed distance, Barriers barriers) {
  return slide(step, body, {distance, {}}, {&Box::left, &Box::right}, barriers);
}

Fixed slide_upright(const Step& step, Box body, Fixed distance, Barriers barriers) {
  return slide(step, body, {{}, distance}, {&Box::top, &Box::bottom}, barriers);
}

bool is_supported(const Step& step, Box body) {
  return slide_upright(step, body, hair, Barriers::walls_and_platforms) == Fixed{};
}

}  // namespace fracas
