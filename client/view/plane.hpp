// Arithmetic for drawing. The world is in doubles, as it is too large for floats; the screen is in
// floats.
#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

#include <SFML/Graphics/Rect.hpp>
#include <SFML/System/Vector2.hpp>

#include "client/scene/scene.hpp"

namespace fracas::view {

// Of the screen, in its pixels.
using Spot = sf::Vector2f;

inline constexpr double full_circle = 2 * std::numbers::pi;

constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
constexpr Point operator*(Point a, double times) { return {a.x * times, a.y * times}; }

// Kept within the world, so that any point converts safely.
constexpr Vec vec_of(Point point) {
  constexpr double limit = to_pixels(farthest);
  return {from_pixels(std::clamp(point.x, -limit, limit)),
          from_pixels(std::clamp(point.y, -limit, limit))};
}

constexpr Point size_of(Box box) { return {to_pixels(box.width()), to_pixels(box.height())}; }
inline double length_of(Point point) { return std::sqrt(point.x * point.x + point.y * point.y); }

constexpr double radians_of(Angle angle) { return angle.tenths * full_circle / full_turn; }
inline double radians_of(Point direction) { return std::atan2(direction.y, direction.x); }
inline Point heading(double radians) { return {std::cos(radians), std::sin(radians)}; }

inline Spot spot_of(Point point) {
  return {static_cast<float>(point.x), static_cast<float>(point.y)};
}

inline Spot centre_of(const sf::FloatRect& area) {
  return {area.left + area.width / 2, area.top + area.height / 2};
}

inline sf::FloatRect area_around(Spot centre, Spot size) { return {centre - size / 2.F, size}; }

inline sf::FloatRect grown(const sf::FloatRect& area, float margin) {
  return {area.left - margin, area.top - margin, area.width + 2 * margin, area.height + 2 * margin};
}

// How far `value` has come from `start` to `end`, kept within 0 and 1.
constexpr float ramp(double value, double start, double end) {
  if (start == end) return value < start ? 0.F : 1.F;
  return static_cast<float>(std::clamp((value - start) / (end - start), 0.0, 1.0));
}

// Quick at first, then settling; from 0 to 1.
constexpr float eased(float progress) {
  const float left = 1 - progress;
  return 1 - left * left * left;
}

// A swing between -1 and 1 that takes `period` to repeat.
inline float swing(double time, double period) {
  return static_cast<float>(std::sin(time * full_circle / period));
}

}  // namespace fracas::view
