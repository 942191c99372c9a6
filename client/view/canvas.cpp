#include "client/view/canvas.hpp"

#include <span>

#include <SFML/Graphics/RenderTarget.hpp>

#include "client/view/bitmap.hpp"
#include "shared/platform/process.hpp"

namespace fracas::view {
namespace {

constexpr std::array<std::size_t, 6> two_triangles{0, 1, 2, 0, 2, 3};

Corners corners_from_axes(Spot centre, Spot across, Spot down) {
  return {centre - across - down, centre + across - down, centre + across + down,
          centre - across + down};
}

sf::FloatRect bounds_of(std::span<const Spot> spots) {
  Spot low = spots[0];
  Spot high = low;
  for (const Spot spot : spots) {
    low = {std::min(low.x, spot.x), std::min(low.y, spot.y)};
    high = {std::max(high.x, spot.x), std::max(high.y, spot.y)};
  }
  return {low, high - low};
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

void Canvas::begin(Spot size) {
  vertices_.clear();
  batches_.clear();
  size_ = size;
  begin_plane();
}

void Canvas::begin_plane() {
  most_vertices_ = vertices_.size() + max_quads * two_triangles.size();
  most_batches_ = batches_.size() + max_draw_calls;
  area_left_ = max_overdraw * size_.x * size_.y;
}

void Canvas::add(const Patch& patch, const Corners& corners, sf::Color colour, Blend blend) {
  const bool is_full =
      vertices_.size() >= most_vertices_ || batches_.size() >= most_batches_ || area_left_ <= 0;
  if (!patch.texture || colour.a == 0 || is_full) return;
  const sf::FloatRect bounds = bounds_of(corners);
  const float width = std::min(bounds.left + bounds.width, size_.x) - std::max(bounds.left, 0.F);
  const float height = std::min(bounds.top + bounds.height, size_.y) - std::max(bounds.top, 0.F);
  if (width <= 0 || height <= 0) return;
  area_left_ -= double{width} * height;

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

sf::FloatRect Canvas::bounds_since(std::size_t mark) const {
  std::vector<Spot> spots;
  for (std::size_t i = mark; i < vertices_.size(); ++i) spots.push_back(vertices_[i].position);
  return spots.empty() ? sf::FloatRect{} : bounds_of(spots);
}

void Canvas::fade_since(std::size_t mark, float opacity) {
  const auto share = static_cast<sf::Uint8>(255 * opacity);
  const sf::Color filter{share, share, share, share};
  for (std::size_t i = mark; i < vertices_.size(); ++i) vertices_[i].color *= filter;
}

FrameCost Canvas::present(sf::RenderTarget& target) const {
  const Duration start = thread_time();
  const sf::View callers_view = target.getView();
  target.setView(sf::View(sf::FloatRect({}, size_)));
  sf::RenderStates states(sf::BlendMode(sf::BlendMode::One, sf::BlendMode::OneMinusSrcAlpha));
  for (const Batch& batch : batches_) {
    states.texture = batch.texture;
    target.draw(&vertices_[batch.first], batch.count, sf::Triangles, states);
  }
  target.setView(callers_view);

  return {.draw_calls = static_cast<int>(batches_.size()),
          .quads = static_cast<int>(vertices_.size() / two_triangles.size()),
          .in_driver = thread_time() - start};
}

}  // namespace fracas::view
