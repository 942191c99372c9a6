#include "client/view/camera.hpp"

#include "shared/sim/queries.hpp"

namespace fracas::view {
namespace {

// The time in which the camera closes all but 1/e of the way.
constexpr double glide_seconds = 0.09;
constexpr double shake_seconds = 0.4;
// As a share of the view's height.
constexpr double widest_shake = 0.012;

// Tiles shimmer unless the camera rests on whole pixels of the screen.
Point on_whole_pixels(Point point, double scale) {
  return {std::round(point.x * scale) / scale, std::round(point.y * scale) / scale};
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

Viewport Camera::follow(const Pack& pack, const Scene& scene, Point focus, sf::Vector2u window,
                        Duration elapsed) {
  const double seconds = std::chrono::duration<double>(elapsed).count();
  seconds_ += seconds;
  unrest_ = std::max(0.0, unrest_ - seconds / shake_seconds);

  const Point size = point_of(pack.view);
  if (!aim_ || length_of(focus - *aim_) > std::max(size.x, size.y)) aim_ = focus;
  aim_ = focus + (*aim_ - focus) * std::exp(-seconds / glide_seconds);

  const Box view = view_around(pack, scene.match, vec_of(*aim_));
  const double top = pack.scroll ? scene.view_top : to_pixels(view.top);
  return fitted_viewport({to_pixels(view.left), top}, size, window);
}

void Camera::jolt(double force) { unrest_ = std::min(1.0, std::hypot(unrest_, force)); }

Viewport Camera::shaken(Viewport viewport) const {
  const Point offset{swing(seconds_, 0.071), swing(seconds_, 0.093)};
  const double reach = unrest_ * unrest_ * widest_shake * viewport.size.y;
  viewport.corner = on_whole_pixels(viewport.corner + offset * reach, viewport.scale);
  return viewport;
}

}  // namespace fracas::view
