// Draws a match and plays its sounds, from a live connection or a log alike.
#pragma once

#include <memory>

#include <SFML/Graphics/Rect.hpp>

#include "client/scene/scene.hpp"
#include "client/view/frame_cost.hpp"
#include "client/view/viewer.hpp"

namespace sf {
class RenderTarget;
}

namespace fracas {

class Mixer;

// Make one for each pack, once there is a window. It follows changes of map and match by itself.
class MatchView {
 public:
  // With no mixer it is silent. The mixer outlives the view, and the sounds don't.
  MatchView(SharedPack pack, Mixer* mixer);
  MatchView(MatchView&&) noexcept;
  MatchView& operator=(MatchView&&) noexcept;
  ~MatchView();

  // Fills the whole target: the world, letterboxed, and the HUD. Effects age with `scene.tick`, so
  // they pause and slow down with a replay. Only the camera moves by the real time `elapsed`.
  void draw(sf::RenderTarget& target, const Scene& scene, const Viewer& viewer,
            const ViewOptions& options, Duration elapsed);

  // Forgets effects and the feed, and moves the camera at once. For a seek in a log.
  void cut();

  // Between the target's pixels and the world, as of the last frame and without its shake.
  [[nodiscard]] Point to_world(sf::Vector2i pixel) const;
  [[nodiscard]] sf::Vector2f to_screen(Point point) const;
  // The part of the target that shows the world.
  [[nodiscard]] sf::FloatRect stage() const;

  // The entity under a pixel, or the nearest within a finger's width. Null if there is none.
  [[nodiscard]] const EntityState* entity_at(const Scene& scene, sf::Vector2i pixel) const;

  // Of the last frame.
  [[nodiscard]] FrameCost cost() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace fracas
