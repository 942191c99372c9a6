#include "client/view/camera.hpp"

#include "shared/sim/queries.hpp"
#include "shared/sim/view_margin.hpp"

namespace fracas::view {
namespace {

// The time in which the camera closes all but 1/e of the way.
constexpr double glide_seconds = 0.09;
constexpr double lead_seconds = 0.25;
// As a share of the view's margin.
constexpr double longest_lead = 0.8;
constexpr double shake_seconds = 0.4;
// As a share of the view's height.
constexpr double widest_shake = 0.012;

// Tiles shimmer unless the camera rests on whole pixels of the screen.
Point on_whole_pixels(Point point, double scale) {
  return {std::round(point.x * scale) / scale, std::round(point.y * scale) / scale};
}

Point glided(Point from, Point to, double seconds, double pace) {
  return to + (from - to) * std::exp(-seconds / pace);
}

Point clamped(Point point, Point low, Point high) {
  return {std::max(low.x, std::min(point.x, high.x)), std::max(low.y, std::min(point.y, high.y))};
}

// The corner from which `focus` is seen inside `clear`. A field that the view holds whole stays so.
Point cleared(const Viewport& viewport, Box field, Point focus, const sf::FloatRect& clear) {
  const Point start = point_of({field.left, field.top});
  const Point size = size_of(field);
  const Point kept = clamped(focus, start, start + size);
  const Spot from{clear.left, clear.top};
  const Point allowed = clamped(kept, viewport.to_world(from),
                                viewport.to_world(from + Spot{clear.width, clear.height}));
  const Point shift = kept - allowed;
  return viewport.corner +
         Point{size.x > viewport.size.x ? shift.x : 0, size.y > viewport.size.y ? shift.y : 0};
}

}  // namespace

Viewport fitted_viewport(Point corner, Point size, sf::Vector2u window) {
  const Point room{std::max<double>(window.x, 1), std::max<double>(window.y, 1)};
  const double scale = std::min(room.x / size.x, room.y / size.y);
  const Point stage = on_whole_pixels(size * scale, 1);
  return {.corner = on_whole_pixels(corner, scale),
          .size = size,
          .scale = scale,
          .stage = {spot_of(on_whole_pixels((room - stage) * 0.5, 1)), spot_of(stage)}};
}

Point aim_of(sf::Vector2i pointer, sf::Vector2u window) {
  const Point middle{window.x / 2.0, window.y / 2.0};
  const Point away = Point{pointer.x - middle.x, pointer.y - middle.y};
  return away * (1 / std::max({length_of(away), std::min(middle.x, middle.y), 1.0}));
}

Viewport Camera::follow(const Pack& pack, const Scene& scene, const Framing& framing,
                        sf::Vector2u window, Duration elapsed) {
  const double seconds = std::chrono::duration<double>(elapsed).count();
  seconds_ += seconds;
  unrest_ = std::max(0.0, unrest_ - seconds / shake_seconds);

  const Point size = point_of(pack.view);
  const Point focus = framing.focus;
  if (!focus_ || length_of(focus - *focus_) > std::max(size.x, size.y)) focus_ = focus;
  focus_ = glided(*focus_, focus, seconds, glide_seconds);
  aim_ = glided(aim_, framing.aim, seconds, lead_seconds);

  // The glide, the lead and the shake share the margin that the server sends.
  const double margin = std::max(0.0, to_pixels(view_margin(pack)) - widest_shake * size.y);
  const auto near_focus = [&](Point point) {
    return clamped(point, focus - Point{margin, margin}, focus + Point{margin, margin});
  };
  const Point centre = near_focus(*focus_ + aim_ * (longest_lead * margin));
  const Box view = view_around(pack, scene.match, vec_of(centre));
  const double top = pack.scroll ? scene.view_top : to_pixels(view.top);
  const Viewport inside = fitted_viewport({to_pixels(view.left), top}, size, window);
  if (!framing.clear) return inside;
  return fitted_viewport(
      cleared(inside, field_of(pack, scene.match), near_focus(*focus_), *framing.clear), size,
      window);
}

void Camera::jolt(double force) { unrest_ = std::min(1.0, std::hypot(unrest_, force)); }

Viewport Camera::shaken(Viewport viewport) const {
  const Point offset{swing(seconds_, 0.071), swing(seconds_, 0.093)};
  const double reach = unrest_ * unrest_ * widest_shake * viewport.size.y;
  viewport.corner = on_whole_pixels(viewport.corner + offset * reach, viewport.scale);
  return viewport;
}

}  // namespace fracas::view
