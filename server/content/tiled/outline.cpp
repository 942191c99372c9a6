#include "server/content/tiled/outline.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <sstream>

#include "shared/base/numbers.hpp"

namespace fracas::tiled {
namespace {

void take_in(std::optional<Bounds>& bounds, Point point) {
  const auto [min, max] = bounds.value_or(Bounds{point, point});
  bounds = {{std::min(min.x, point.x), std::min(min.y, point.y)},
            {std::max(max.x, point.x), std::max(max.y, point.y)}};
}

// XML has one element with all points, and JSON an element for each.
std::optional<Bounds> corners_of(const Node& object) {
  std::optional<Bounds> corners;
  for (const Node& node : object.children()) {
    if (node.element().tag != "polygon" && node.element().tag != "polyline") continue;
    if (!node.has("points")) take_in(corners, {node.decimal("x", 0), node.decimal("y", 0)});
    std::istringstream pairs{node.text("points")};
    for (std::string x, y; std::getline(pairs >> std::ws, x, ',') && pairs >> y;) {
      const Point point{parse_number<double>(x).value_or(0), parse_number<double>(y).value_or(0)};
      if (std::isfinite(point.x) && std::isfinite(point.y)) take_in(corners, point);
    }
  }
  return corners;
}

}  // namespace

void Outline::read(const Node& node) {
  at = {node.decimal("x", 0), node.decimal("y", 0)};
  size = {node.decimal("width", size.x), node.decimal("height", size.y)};
  degrees = node.decimal("rotation", degrees);
  if (const auto own = corners_of(node)) corners = own;
  is_ellipse = node.flag("ellipse", is_ellipse) || node.child("ellipse");
}

Bounds Outline::bounds(Point anchor) const {
  const auto [min, max] =
      corners.value_or(Bounds{{}, size} + Point{-anchor.x * size.x, -anchor.y * size.y});
  const double angle = degrees * std::numbers::pi / 180;
  std::optional<Bounds> turned;
  for (const auto [x, y] : {min, max, Point{min.x, max.y}, Point{max.x, min.y}})
    take_in(turned,
            {x * std::cos(angle) - y * std::sin(angle), x * std::sin(angle) + y * std::cos(angle)});
  return *turned + at;
}

bool Outline::fills_its_bounds() const {
  return !corners && !is_ellipse && std::fmod(degrees, 90) == 0;
}

}  // namespace fracas::tiled
