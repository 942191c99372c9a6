// Collects a frame's quads, and hands them over in one draw call for each change of texture.
#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include <SFML/Graphics/Color.hpp>
#include <SFML/Graphics/Vertex.hpp>

#include "client/view/plane.hpp"
#include "client/view/viewer.hpp"

namespace sf {
class RenderTarget;
class Texture;
}  // namespace sf

namespace fracas::view {

// Past this, a frame draws no more.
inline constexpr std::size_t max_quads = 200'000;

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
  void add(const Patch& patch, const Corners& corners, sf::Color colour = sf::Color::White,
           Blend blend = Blend::paint);

  // Draws all that was added, in pixels of the target, and starts afresh.
  FrameCost present(sf::RenderTarget& target);

 private:
  struct Batch {
    const sf::Texture* texture = nullptr;
    std::size_t first = 0;
    std::size_t count = 0;
  };

  std::vector<sf::Vertex> vertices_;
  std::vector<Batch> batches_;
};

}  // namespace fracas::view
