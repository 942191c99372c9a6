#include "client/view/canvas.hpp"

#include <chrono>

#include <SFML/Graphics/RenderTarget.hpp>

#include "client/view/bitmap.hpp"

namespace fracas::view {
namespace {

constexpr std::array<std::size_t, 6> two_triangles{0, 1, 2, 0, 2, 3};

Corners corners_from_axes(Spot centre, Spot across, Spot down) {
  return {centre - across - down, centre + across - down, centre + across + down,
          centre - across + down};
}

}  // namespace

Corners corners_of(const sf::FloatRect& area) {
  const float right = area.left + area.width;
  const float bottom = area.top + area.height;
  return {{{area.left, area.top}, {right, area.top}, {right, bottom}, {area.left, bottom}}};
}

Corners corners_around(Spot centre, Spot size, double radians) {
  const Spot across = radians == 0 ? Spot(1, 0) : spot_of(heading(radians));
  return corners_from_axes(centre, across * (size.x / 2), Spot(-across.y, across.x) * (size.y / 2));
}

Corners corners_along(Spot from, Spot to, float width) {
  const Spot half = (to - from) / 2.F;
  const float length = std::max(std::hypot(half.x, half.y), 0.001F);
  return corners_from_axes(from + half, half, Spot(-half.y, half.x) * (width / 2 / length));
}

void Canvas::add(const Patch& patch, const Corners& corners, sf::Color colour, Blend blend) {
  if (!patch.texture || colour.a == 0 || vertices_.size() >= max_quads * two_triangles.size()) {
    return;
  }
  if (batches_.empty() || batches_.back().texture != patch.texture) {
    batches_.push_back({.texture = patch.texture, .first = vertices_.size()});
  }
  batches_.back().count += two_triangles.size();

  // Light is paint that hides nothing behind it.
  const Texel tint = premultiplied({colour.r, colour.g, colour.b, colour.a});
  sf::Vertex vertex({}, {tint[0], tint[1], tint[2], blend == Blend::paint ? tint[3] : sf::Uint8{}});
  const Corners source = corners_of(patch.area);
  for (const std::size_t corner : two_triangles) {
    vertex.position = corners[corner];
    vertex.texCoords = source[corner];
    vertices_.push_back(vertex);
  }
}

FrameCost Canvas::present(sf::RenderTarget& target) {
  const Instant start = std::chrono::steady_clock::now();
  const sf::View callers_view = target.getView();
  target.setView(sf::View(sf::FloatRect({}, Spot(target.getSize()))));
  sf::RenderStates states(sf::BlendMode(sf::BlendMode::One, sf::BlendMode::OneMinusSrcAlpha));
  for (const Batch& batch : batches_) {
    states.texture = batch.texture;
    target.draw(&vertices_[batch.first], batch.count, sf::Triangles, states);
  }
  target.setView(callers_view);

  const FrameCost cost{.draw_calls = static_cast<int>(batches_.size()),
                       .quads = static_cast<int>(vertices_.size() / two_triangles.size()),
                       .in_driver = std::chrono::steady_clock::now() - start};
  vertices_.clear();
  batches_.clear();
  return cost;
}

}  // namespace fracas::view
