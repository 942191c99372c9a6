// The shape of a Tiled object, on a map or on a tile.
#pragma once

#include <optional>

#include "server/content/tiled/node.hpp"

namespace fracas::tiled {

struct Point {
  double x = 0;
  double y = 0;
};

struct Bounds {
  Point min;
  Point max;

  Bounds operator+(Point shift) const {
    return {{min.x + shift.x, min.y + shift.y}, {max.x + shift.x, max.y + shift.y}};
  }
  // A point has none, and a line has.
  bool has_extent() const { return max.x > min.x || max.y > min.y; }
};

struct Outline {
  Point at;
  Point size;
  double degrees = 0;
  std::optional<Bounds> corners;  // of a polygon or a polyline, from `at`
  bool is_ellipse = false;

  // Takes what the node says, in place of what a template has said.
  void read(const Node& node);
  // `anchor` is the part of its size that lies before `at`.
  [[nodiscard]] Bounds bounds(Point anchor = {}) const;
  [[nodiscard]] bool fills_its_bounds() const;
};

}  // namespace fracas::tiled
