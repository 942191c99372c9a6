// Rectangles and circles, and whether they collide, at rest or in motion. Shapes that only touch
// do not collide.
#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <optional>

#include "shared/geometry/fixed.hpp"

namespace fracas {

struct Box {
  Fixed left;
  Fixed top;
  Fixed right;
  Fixed bottom;

  constexpr bool operator==(const Box&) const = default;
  constexpr Fixed width() const { return right - left; }
  constexpr Fixed height() const { return bottom - top; }
  constexpr Vec centre() const { return {left + width() / 2, top + height() / 2}; }
  friend constexpr Box operator+(Box box, Vec shift) {
    return {box.left + shift.x, box.top + shift.y, box.right + shift.x, box.bottom + shift.y};
  }
};

constexpr Box box_around(Vec centre, Vec reach) {
  return {centre.x - reach.x, centre.y - reach.y, centre.x + reach.x, centre.y + reach.y};
}

constexpr Box grown(Box box, Fixed margin) {
  return {box.left - margin, box.top - margin, box.right + margin, box.bottom + margin};
}

// All that a box covers on its way.
constexpr Box swept(Box box, Vec motion) {
  const Box end = box + motion;
  return {std::min(box.left, end.left), std::min(box.top, end.top), std::max(box.right, end.right),
          std::max(box.bottom, end.bottom)};
}

constexpr bool overlap(Box a, Box b) {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

constexpr bool contains(Box outer, Box inner) {
  return outer.left <= inner.left && inner.right <= outer.right && outer.top <= inner.top &&
         inner.bottom <= outer.bottom;
}

// The left and top edges count, so that a point lies in exactly one cell of a grid.
constexpr bool contains(Box box, Vec point) {
  return box.left <= point.x && point.x < box.right && box.top <= point.y && point.y < box.bottom;
}

// All points within `radius` of `core`. A rectangle has no radius and a circle's core is a point,
// so one test serves all three pairings.
struct Shape {
  Box core;
  Fixed radius;

  constexpr Box bounds() const { return grown(core, radius); }
  friend constexpr Shape operator+(Shape shape, Vec shift) {
    return {shape.core + shift, shape.radius};
  }
};

constexpr Shape rectangle(Box box) { return {box, {}}; }
constexpr Shape circle(Vec centre, Fixed radius) { return {box_around(centre, {}), radius}; }

// How far along a motion something happens.
struct TimeOfImpact {
  static constexpr std::int32_t whole = 1 << 16;
  std::int32_t parts = 0;

  constexpr auto operator<=>(const TimeOfImpact&) const = default;
};

constexpr Vec part_of(Vec motion, TimeOfImpact time) {
  return {scaled(motion.x, time.parts, TimeOfImpact::whole),
          scaled(motion.y, time.parts, TimeOfImpact::whole)};
}

[[nodiscard]] bool overlap(const Shape& a, const Shape& b);

// When `mover` first overlaps `target` on its way. Whether it does is exact; when is rounded down.
[[nodiscard]] std::optional<TimeOfImpact> sweep(const Shape& mover, Vec motion,
                                                const Shape& target);

}  // namespace fracas
