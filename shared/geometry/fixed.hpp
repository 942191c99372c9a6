// Lengths in fixed point, so that every machine computes the same match.
#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>

namespace fracas {

// Holds hundredths of a pixel, and whole pixels a second as a speed per tick, exactly.
inline constexpr std::int32_t units_per_pixel = 600;

// A length; also a speed per tick, and a change of speed per tick.
struct Fixed {
  std::int32_t units = 0;

  constexpr auto operator<=>(const Fixed&) const = default;
  constexpr Fixed operator-() const { return {-units}; }
  constexpr Fixed& operator+=(Fixed other) { return *this = *this + other; }
  constexpr Fixed& operator-=(Fixed other) { return *this = *this - other; }
  friend constexpr Fixed operator+(Fixed a, Fixed b) { return {a.units + b.units}; }
  friend constexpr Fixed operator-(Fixed a, Fixed b) { return {a.units - b.units}; }
  friend constexpr Fixed operator*(Fixed a, std::int32_t times) { return {a.units * times}; }
  friend constexpr Fixed operator/(Fixed a, std::int32_t parts) { return {a.units / parts}; }
};

constexpr Fixed pixels(std::int32_t count) { return {count * units_per_pixel}; }

// Nothing lies further from the origin, so the difference of two positions can't overflow.
inline constexpr Fixed farthest = pixels(1'500'000);
inline constexpr Fixed top_speed = pixels(512);
inline constexpr Fixed hair{1};

constexpr Fixed magnitude(Fixed length) { return length.units < 0 ? -length : length; }
constexpr int sign_of(Fixed length) {
  return (length.units > 0 ? 1 : 0) - (length.units < 0 ? 1 : 0);
}

// length * numerator / denominator, rounded toward zero so that left and right mirror each other.
constexpr Fixed scaled(Fixed length, std::int64_t numerator, std::int64_t denominator) {
  return {static_cast<std::int32_t>(length.units * numerator / denominator)};
}

// How many whole `step`s lie below `length`, rounded down on both sides of zero.
constexpr std::int32_t floor_divide(Fixed length, Fixed step) {
  return length.units / step.units - (length.units % step.units < 0 ? 1 : 0);
}

struct Vec {
  Fixed x;
  Fixed y;

  constexpr bool operator==(const Vec&) const = default;
  constexpr Vec operator-() const { return {-x, -y}; }
  constexpr Vec& operator+=(Vec other) { return *this = *this + other; }
  friend constexpr Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Vec operator*(Vec a, std::int32_t times) { return {a.x * times, a.y * times}; }
};

constexpr Vec pixels(std::int32_t x, std::int32_t y) { return {pixels(x), pixels(y)}; }

constexpr Vec limited(Vec vector, Fixed limit) {
  return {std::clamp(vector.x, -limit, limit), std::clamp(vector.y, -limit, limit)};
}
constexpr Fixed within_world(std::int64_t units) {
  return {
      static_cast<std::int32_t>(std::clamp<std::int64_t>(units, -farthest.units, farthest.units))};
}
constexpr Vec within_world(Vec position) { return limited(position, farthest); }
constexpr Vec within_top_speed(Vec velocity) { return limited(velocity, top_speed); }

constexpr std::int64_t squared(Fixed length) { return std::int64_t{length.units} * length.units; }
constexpr std::int64_t squared(Vec vector) { return squared(vector.x) + squared(vector.y); }

// For showing and for reading input. The simulation never leaves fixed point.
constexpr double to_pixels(Fixed length) {
  return static_cast<double>(length.units) / units_per_pixel;
}
constexpr Fixed from_pixels(double count) {
  return {static_cast<std::int32_t>(
      count * units_per_pixel + (count < 0 ? -0.5 : 0.5))};  // NOLINT(bugprone-incorrect-roundings)
}

}  // namespace fracas
