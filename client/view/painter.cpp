#include "client/view/painter.hpp"

namespace fracas::view {
namespace {

float edge_length(Spot from, Spot to) {
  return static_cast<float>(length_of({to.x - from.x, to.y - from.y}));
}

TextStyle key_style(float height, float opacity) {
  return {.size = height * 0.56F,
          .colour = faded(palette::ink, opacity),
          .align = Align::centre,
          .max_width = height * 7,
          .outlined = false};
}

}  // namespace

void Painter::begin(Spot size) {
  lettering_.begin_frame();
  canvas_.begin(size);
}

void Painter::piece(const Piece& piece, const Corners& corners, sf::Color colour, Finish finish) {
  canvas_.add(textures_.patch_of(piece, edge_length(corners[0], corners[1]), finish), corners,
              colour);
}

void Painter::symbol(Symbol symbol, const Corners& corners, sf::Color colour, Blend blend) {
  canvas_.add(patch_of(symbol, edge_length(corners[1], corners[2])), corners, colour, blend);
}

void Painter::symbol(Symbol symbol, Spot centre, float size, sf::Color colour, Blend blend) {
  canvas_.add(patch_of(symbol, size), corners_around(centre, {size, size}), colour, blend);
}

void Painter::fill(const sf::FloatRect& area, sf::Color colour) {
  canvas_.add(patch_of(Symbol::solid, 0), corners_of(area), colour);
}

void Painter::line(Spot from, Spot to, float width, sf::Color colour) {
  canvas_.add(patch_of(Symbol::solid, 0), corners_along(from, to, width), colour);
}

void Painter::frame(const sf::FloatRect& area, float width, sf::Color colour) {
  const float side = area.height - 2 * width;
  fill({area.left, area.top, area.width, width}, colour);
  fill({area.left, area.top + area.height - width, area.width, width}, colour);
  fill({area.left, area.top + width, width, side}, colour);
  fill({area.left + area.width - width, area.top + width, width, side}, colour);
}

// The four quarters of a disc, with its middle lines stretched between them.
void Painter::rounded(const sf::FloatRect& area, float radius, sf::Color colour) {
  radius = std::min({radius, area.width / 2, area.height / 2});
  if (radius <= 0) return;
  const Patch& disc = patch_of(Symbol::disc, 2 * radius);
  const float half = disc.area.width / 2;
  const std::array<float, 4> source{0, half, half, 2 * half};
  const std::array<float, 4> xs{0, radius, area.width - radius, area.width};
  const std::array<float, 4> ys{0, radius, area.height - radius, area.height};
  for (std::size_t row = 0; row < 3; ++row) {
    for (std::size_t column = 0; column < 3; ++column) {
      const Spot from{area.left + xs[column], area.top + ys[row]};
      const Spot to{area.left + xs[column + 1], area.top + ys[row + 1]};
      if (to.x <= from.x || to.y <= from.y) continue;
      const sf::FloatRect part{disc.area.left + source[column], disc.area.top + source[row],
                               source[column + 1] - source[column], source[row + 1] - source[row]};
      canvas_.add({disc.texture, part}, {from, {to.x, from.y}, to, {from.x, to.y}}, colour);
    }
  }
}

void Painter::panel(const sf::FloatRect& area, float radius, float opacity) {
  // A pale rim sets it off from a night sky.
  rounded(grown(area, 1), radius + 1, faded(palette::muted, 0.25F * opacity));
  rounded(area, radius, faded(palette::panel, opacity));
}

void Painter::gauge(const sf::FloatRect& area, float share, sf::Color colour) {
  rounded(area, area.height, palette::ink);
  sf::FloatRect inside = grown(area, -std::max(1.F, area.height / 7));
  inside.width *= std::clamp(share, 0.F, 1.F);
  rounded(inside, inside.height, colour);
}

float Painter::text(std::string_view text, Spot at, const TextStyle& style, TextRange part) {
  const SetLine line = lettering_.set(text, at, style, part);
  for (const auto& [patch, area, colour] : line.stamps)
    canvas_.add(patch, corners_of(area), colour);
  return line.width;
}

float Painter::key(std::string_view name, Spot at, float height, float opacity) {
  const sf::FloatRect cap{at.x, at.y - height / 2, key_width(name, height), height};
  rounded(grown(cap, height / 14), height / 3.5F, faded(palette::ink, opacity));
  rounded(cap, height / 4, faded(palette::muted, opacity));
  rounded({cap.left, cap.top, cap.width, height * 0.86F}, height / 4,
          faded(palette::paper, opacity));
  text(name, centre_of(cap) - Spot(0, height / 16), key_style(height, opacity));
  return cap.width;
}

float Painter::key_width(std::string_view name, float height) {
  return std::max(height, width_of(name, key_style(height, 1)) + height / 2);
}

const Patch& Painter::patch_of(Symbol symbol, float size) {
  std::size_t step = 0;
  while (step + 1 < symbol_sizes && static_cast<float>(8 << step) < size) ++step;
  Patch& patch = symbols_[index_of(symbol)][step];
  if (!patch.texture) {
    patch = atlas_.add(Atlas::Section::symbols, paint_symbol(symbol, 8 << step)).value_or(Patch{});
  }
  return patch;
}

}  // namespace fracas::view
