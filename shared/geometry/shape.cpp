#include "shared/geometry/shape.hpp"

#include <ranges>

// Both tests shrink the first shape to a point at the origin and grow the second by it. What is
// left is a point, or a ray, against a box with round corners.

namespace fracas {
namespace {

__extension__ using Wide = __int128;

Shape grown_by(const Shape& target, const Shape& mover) {
  return {{target.core.left - mover.core.right, target.core.top - mover.core.bottom,
           target.core.right - mover.core.left, target.core.bottom - mover.core.top},
          target.radius + mover.radius};
}

// An exact time, with a positive denominator.
struct Fraction {
  std::int64_t above;
  std::int64_t below;

  bool operator<(Fraction other) const { return above * other.below < other.above * below; }
};

std::optional<TimeOfImpact> ray_enters_box(Vec ray, Box box) {
  Fraction entry{0, 1};
  Fraction exit{1, 1};
  const auto clip = [&](Fixed speed, Fixed low, Fixed high) {
    if (speed == Fixed{}) return low < Fixed{} && Fixed{} < high;
    const bool forward = speed > Fixed{};
    entry = std::max(entry, Fraction{(forward ? low : -high).units, magnitude(speed).units});
    exit = std::min(exit, Fraction{(forward ? high : -low).units, magnitude(speed).units});
    return entry < exit;
  };
  if (!clip(ray.x, box.left, box.right) || !clip(ray.y, box.top, box.bottom)) return std::nullopt;
  return TimeOfImpact{static_cast<std::int32_t>(entry.above * TimeOfImpact::whole / entry.below)};
}

std::optional<TimeOfImpact> ray_enters_circle(Vec ray, Vec centre, Fixed radius) {
  // At time t, the squared distance less the squared radius is a t² - 2 b t + c.
  const Wide a = squared(ray);
  const Wide b = Wide{ray.x.units} * centre.x.units + Wide{ray.y.units} * centre.y.units;
  const Wide c = squared(centre) - squared(radius);
  if (c < 0) return TimeOfImpact{};
  if (b <= 0 || (b >= a ? a - 2 * b + c >= 0 : b * b <= a * c)) return std::nullopt;

  // The distance falls until the closest approach, so a binary search stands in for a root.
  constexpr Wide whole = TimeOfImpact::whole;
  const auto closest = static_cast<std::int32_t>(std::min(whole, b * whole / a));
  const auto times = std::views::iota(0, closest + 1);
  const auto inside = std::ranges::partition_point(
      times, [&](Wide t) { return a * t * t - 2 * b * t * whole + c * whole * whole >= 0; });
  return TimeOfImpact{static_cast<std::int32_t>(inside - times.begin()) - 1};
}

}  // namespace

bool overlap(const Shape& a, const Shape& b) {
  if (!overlap(a.bounds(), b.bounds())) return false;
  const auto [core, radius] = grown_by(b, a);
  const Vec nearest{std::clamp(Fixed{}, core.left, core.right),
                    std::clamp(Fixed{}, core.top, core.bottom)};
  return radius == Fixed{} || squared(nearest) < squared(radius);
}

std::optional<TimeOfImpact> sweep(const Shape& mover, Vec motion, const Shape& target) {
  if (!overlap(swept(mover.bounds(), motion), target.bounds())) return std::nullopt;
  const auto [core, radius] = grown_by(target, mover);
  if (radius == Fixed{}) return ray_enters_box(motion, core);

  std::optional<TimeOfImpact> first;
  const auto consider = [&](std::optional<TimeOfImpact> entry) {
    if (entry && (!first || *entry < *first)) first = entry;
  };
  consider(
      ray_enters_box(motion, {core.left - radius, core.top, core.right + radius, core.bottom}));
  consider(
      ray_enters_box(motion, {core.left, core.top - radius, core.right, core.bottom + radius}));
  for (const Fixed x : {core.left, core.right}) {
    for (const Fixed y : {core.top, core.bottom})
      consider(ray_enters_circle(motion, {x, y}, radius));
  }
  return first;
}

}  // namespace fracas
