#include "shared/geometry/angle.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <ranges>

namespace fracas {
namespace {

constexpr std::int32_t quarter_turn = full_turn / 4;
constexpr std::int64_t unit_sine = 1 << 30;

// From the Taylor series, in integers: no library's rounding gets into a match.
constexpr auto quarter_sines = [] {
  constexpr std::int64_t half_pi = 1'686'629'713;  // times `unit_sine`
  std::array<std::int64_t, quarter_turn + 1> sines{};
  for (std::size_t tenths = 0; tenths < sines.size(); ++tenths) {
    const std::int64_t radians = half_pi * static_cast<std::int64_t>(tenths) / quarter_turn;
    std::int64_t term = radians;
    for (std::int64_t power = 2; term != 0; power += 2) {
      sines[tenths] += term;
      term = -(term * radians / unit_sine) * radians / unit_sine / (power * (power + 1));
    }
  }
  sines.back() = unit_sine;
  return sines;
}();

std::int64_t sine(Angle angle) {
  const std::int32_t tenths = wrapped(angle).tenths;
  const std::int32_t in_half = tenths % (2 * quarter_turn);
  const auto index = static_cast<std::size_t>(std::min(in_half, 2 * quarter_turn - in_half));
  return tenths == in_half ? quarter_sines[index] : -quarter_sines[index];
}

std::int64_t cosine(Angle angle) { return sine({wrapped(angle).tenths + quarter_turn}); }

}  // namespace

Vec along(Angle angle, Fixed length) {
  return {scaled(length, cosine(angle), unit_sine), scaled(length, sine(angle), unit_sine)};
}

Angle angle_of(Vec vector) {
  const auto shortfall = [&](std::int32_t tenths) {
    return magnitude(vector.y).units * cosine({tenths}) -
           magnitude(vector.x).units * sine({tenths});
  };
  std::int32_t tenths = *std::ranges::partition_point(
      std::views::iota(0, quarter_turn + 1), [&](std::int32_t t) { return shortfall(t) > 0; });
  if (tenths > 0 && shortfall(tenths - 1) < -shortfall(tenths)) --tenths;
  if (vector.x < Fixed{}) tenths = 2 * quarter_turn - tenths;
  return wrapped({vector.y < Fixed{} ? -tenths : tenths});
}

Fixed component_of(Vec vector, Angle angle) {
  constexpr Fixed one{1 << 16};
  const Vec unit = along(angle, one);
  return within_world(
      (std::int64_t{vector.x.units} * unit.x.units + std::int64_t{vector.y.units} * unit.y.units) /
      one.units);
}

}  // namespace fracas
