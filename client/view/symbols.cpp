#include "client/view/symbols.hpp"

#include "client/view/plane.hpp"

namespace fracas::view {
namespace {

// Each formula takes a point between -1 and 1. A distance is negative inside the shape.

double distance_to_segment(Point point, Point from, Point to) {
  const Point way = to - from;
  const Point offset = point - from;
  const double share = (offset.x * way.x + offset.y * way.y) / (way.x * way.x + way.y * way.y);
  return length_of(offset - way * std::clamp(share, 0.0, 1.0));
}

// For a shape that mirrors left and right, given the clockwise outline of its right half.
template <std::size_t Count>
double distance_to_outline(Point point, const std::array<Point, Count>& outline) {
  point.x = std::abs(point.x);
  double nearest = 2;
  bool inside = false;
  for (std::size_t i = 1; i < Count; ++i) {
    const Point from = outline[i - 1];
    const Point to = outline[i];
    nearest = std::min(nearest, distance_to_segment(point, from, to));
    if ((from.y > point.y) != (to.y > point.y) &&
        point.x < from.x + (point.y - from.y) / (to.y - from.y) * (to.x - from.x)) {
      inside = !inside;
    }
  }
  return inside ? -nearest : nearest;
}

double distance_to_heart(Point point) {
  constexpr std::array<Point, 3> tip{{{0, -0.3}, {0.68, 0.02}, {0, 0.72}}};
  const double lobe = length_of(Point{std::abs(point.x), point.y} - Point{0.37, -0.28}) - 0.43;
  return std::min(lobe, distance_to_outline(point, tip));
}

double distance_to_star(Point point) {
  constexpr std::array<Point, 6> outline{
      {{0, -0.7}, {0.22, -0.25}, {0.71, -0.18}, {0.36, 0.17}, {0.44, 0.66}, {0, 0.43}}};
  return distance_to_outline(point, outline) - 0.07;
}

double distance_to_pointer(Point point) {
  constexpr std::array<Point, 3> outline{{{0, -0.5}, {0.66, -0.5}, {0, 0.62}}};
  return distance_to_outline(point, outline) - 0.08;
}

double distance_to_crosshair(Point point) {
  const Point folded{std::max(std::abs(point.x), std::abs(point.y)),
                     std::min(std::abs(point.x), std::abs(point.y))};
  return std::min({std::abs(length_of(point) - 0.56) - 0.055, length_of(point) - 0.08,
                   distance_to_segment(folded, {0.52, 0}, {0.8, 0}) - 0.06});
}

double softened(double distance) {
  const double nearness = std::max(0.0, 1 - distance);
  return nearness * nearness * (3 - 2 * nearness);
}

Texel grey(double lightness, double alpha) {
  const auto byte = [](double share) {
    return static_cast<std::uint8_t>(std::lround(std::clamp(share, 0.0, 1.0) * 255));
  };
  const std::uint8_t light = byte(lightness);
  return premultiplied({light, light, light, byte(alpha)});
}

// `texel` is the width of one texel, over which edges are smoothed.
Texel symbol_texel(Symbol symbol, Point point, double texel) {
  const auto cover = [&](double distance) { return 0.5 - distance / texel; };
  const auto outlined = [&](double distance, double width) {
    return grey(std::max(0.13, cover(distance)), cover(distance - width));
  };
  const double radius = length_of(point);
  const double rightward = (point.x + 1) / 2;
  switch (symbol) {
    case Symbol::solid:
      break;
    case Symbol::disc:
      return grey(1, cover(radius - 1 + texel / 2));
    case Symbol::ring:
      return grey(1, std::min(1.0, cover(radius - 1 + texel)) * std::pow(radius, 7));
    case Symbol::glow:
      return grey(1, softened(radius));
    case Symbol::fade:
      return grey(1, rightward * rightward);
    case Symbol::streak:
      return grey(1, rightward * softened(std::abs(point.y) / (0.3 + 0.7 * rightward)));
    case Symbol::ray:
      return grey(1, softened(std::abs(point.y)));
    case Symbol::spark:
      return grey(1,
                  cover(std::pow(std::abs(point.x), 0.6) + std::pow(std::abs(point.y), 0.6) - 1));
    case Symbol::heart:
      return outlined(distance_to_heart(point), 0.16);
    case Symbol::star:
      return outlined(distance_to_star(point), 0.16);
    case Symbol::pointer:
      return outlined(distance_to_pointer(point), 0.2);
    case Symbol::crosshair:
      return outlined(distance_to_crosshair(point), 0.09);
  }
  return grey(1, 1);
}

}  // namespace

Bitmap paint_symbol(Symbol symbol, int side) {
  const double texel = 2.0 / side;
  return {{side, side}, [&](int x, int y) {
            return symbol_texel(symbol, {(x + 0.5) * texel - 1, (y + 0.5) * texel - 1}, texel);
          }};
}

}  // namespace fracas::view
