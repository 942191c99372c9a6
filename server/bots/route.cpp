#include "server/bots/route.hpp"

#include <algorithm>
#include <cmath>

namespace fracas::bots {

Waypoint stop_at(Vec at, const Kind& kind, const Terrain& terrain) {
  if (!std::holds_alternative<Walk>(kind.motion)) {
    return {at, box_around(at, pixels(2, 2)), Footing::none};
  }
  // Half a body past the cell's edge: that is as far as toes hold.
  const Fixed slack = (terrain.cell_size().x + kind.hitbox.bounds().width()) / 2;
  return {at, box_around(at, {slack, pixels(1)})};
}

Fixed length_of(Vec vector) {
  const double length = std::sqrt(static_cast<double>(squared(vector)));
  return {static_cast<std::int32_t>(std::min<double>(length, farthest.units))};
}

}  // namespace fracas::bots
