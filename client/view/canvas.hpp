// Collects a frame's quads, and hands them over in one draw call for each change of texture.
#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include <SFML/Graphics/Color.hpp>
#include <SFML/Graphics/Vertex.hpp>

#include "client/view/frame_cost.hpp"
#include "client/view/plane.hpp"

namespace sf {
class RenderTarget;
class Texture;
}  // namespace sf

namespace fracas::view {

// Past any of these a plane takes no more, so that no pack can stall the graphics card.
inline constexpr std::size_t max_quads = 200'000;
inline constexpr std::size_t max_draw_calls = 2'000;
inline constexpr float max_overdraw = 200;  // times the target's area

// A part of a texture. With no texture it draws nothing.
struct Patch {
  const sf::Texture* texture = nullptr;
  sf::FloatRect area;
};

// Where a patch's corners go: its top left, then clockwise.
using Corners = std::array<Spot, 4>;

[[nodiscard]] Corners corners_of(const sf::FloatRect& area);
// Turned clockwise about the centre. A negative size mirrors.
[[nodiscard]] Corners corners_around(Spot centre, Spot size, double radians = 0);
// A band whose left edge is at `from` and whose right edge is at `to`.
[[nodiscard]] Corners corners_along(Spot from, Spot to, float width);

enum class Blend { paint, light };

class Canvas {
 public:
  // Starts a frame for a target of that size.
  void begin(Spot size);
  // What follows has limits of its own, so that no scenery crowds out the entities or the HUD.
  void begin_plane();
  void add(const Patch& patch, const Corners& corners, sf::Color colour = sf::Color::White,
           Blend blend = Blend::paint);

  // A mark stands for all that is added after it.
  [[nodiscard]] std::size_t mark() const { return vertices_.size(); }
  [[nodiscard]] sf::FloatRect bounds_since(std::size_t mark) const;
  void fade_since(std::size_t mark, float opacity);

  // Draws all that was added, in pixels of the target.
  FrameCost present(sf::RenderTarget& target) const;

 private:
  struct Batch {
    const sf::Texture* texture = nullptr;
    std::size_t first = 0;
    std::size_t count = 0;
  };

  std::vector<sf::Vertex> vertices_;
  std::vector<Batch> batches_;
  Spot size_;
  std::size_t most_vertices_ = 0;
  std::size_t most_batches_ = 0;
  double area_left_ = 0;
};

}  // namespace fracas::view
