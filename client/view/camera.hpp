// Which part of the world shows, and where on the screen.
#pragma once

#include <optional>

#include "client/view/plane.hpp"

namespace fracas::view {

// Maps between the world and the screen for one frame.
struct Viewport {
  Point corner;  // the top left of what is seen
  Point size;
  double scale = 1;  // pixels of the screen to one of the world
  sf::FloatRect stage;

  Point centre() const { return corner + size * 0.5; }
  float to_screen(double length) const { return static_cast<float>(length * scale); }
  Spot to_screen(Point point) const {
    return spot_of((point - corner) * scale + Point{stage.left, stage.top});
  }
  sf::FloatRect to_screen(Box box) const {
    return {to_screen(point_of({box.left, box.top})), spot_of(size_of(box) * scale)};
  }
  Point to_world(Spot spot) const {
    return corner + Point{spot.x - stage.left, spot.y - stage.top} * (1 / scale);
  }
  bool shows(Point point, double margin) const {
    return point.x > corner.x - margin && point.x < corner.x + size.x + margin &&
           point.y > corner.y - margin && point.y < corner.y + size.y + margin;
  }
};

// The largest picture of `size` that fits a window, centred. A larger window never shows more.
[[nodiscard]] Viewport fitted_viewport(Point corner, Point size, sf::Vector2u window);

// What the camera is to show.
struct Framing {
  Point focus;
  Point aim;  // which way the player aims, up to a length of 1
  // The part of the window that the HUD leaves free.
  std::optional<sf::FloatRect> clear;
};

// By the pointer's place in the window and not in the world, so that the camera can't chase it.
[[nodiscard]] Point aim_of(sf::Vector2i pointer, sf::Vector2u window);

class Camera {
 public:
  // Glides toward the focus, or jumps there if it is more than a screen away. It leads toward the
  // aim, and passes the edge of a map that scrolls where the focus would get under the HUD. It
  // shows no part of the map that the server leaves out.
  [[nodiscard]] Viewport follow(const Pack& pack, const Scene& scene, const Framing& framing,
                                sf::Vector2u window, Duration elapsed);

  // `force` runs from 0 to 1. Jolts add up, to a limit.
  void jolt(double force);
  [[nodiscard]] Viewport shaken(Viewport viewport) const;

 private:
  std::optional<Point> focus_;
  Point aim_;
  double unrest_ = 0;
  double seconds_ = 0;
};

}  // namespace fracas::view
