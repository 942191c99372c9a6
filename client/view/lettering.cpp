#include "client/view/lettering.hpp"

namespace fracas::view {
namespace {

// Larger text is scaled up from this size.
constexpr int largest_glyph = 96;
constexpr std::string_view ellipsis = "…";
constexpr float capital_height = 0.73F;

int glyph_size_for(const TextStyle& style) {
  return std::clamp(static_cast<int>(std::lround(style.size)), 6, largest_glyph);
}

float glyph_scale_for(const TextStyle& style) {
  return style.zoom * std::max(1.F, style.size / largest_glyph);
}

// At the size of the glyphs.
float room_for(const TextStyle& style) {
  return style.max_width / std::max(1.F, style.size / largest_glyph);
}

}  // namespace

void Lettering::begin_frame() {
  shapes_.begin_frame();
  if (glyphs_.is_full()) glyphs_.clear();
}

SetLine Lettering::set(std::string_view text, Spot at, const TextStyle& style, TextRange part) {
  const ShapedText& shaped = shape(text);
  const auto [kept, is_cut, plain_width] = fit(shaped, part, style);
  const float scale = glyph_scale_for(style);
  const float width = plain_width * scale;
  const float capitals = static_cast<float>(glyph_size_for(style)) * scale * capital_height;
  // Glyphs are sharp only on whole pixels.
  const Spot start{std::round(at.x - width * static_cast<float>(style.align) / 2),
                   std::round(at.y + capitals / 2)};
  const bool is_cut_at_left = is_cut && shaped.ends_leftward(kept);
  stamps_.clear();
  for (const bool outline : {true, false}) {
    if (outline && !style.outlined) continue;
    Spot pen = start;
    if (is_cut_at_left) stamp(shape(ellipsis), {}, pen, style, outline);
    stamp(shaped, kept, pen, style, outline);
    if (is_cut && !is_cut_at_left) stamp(shape(ellipsis), {}, pen, style, outline);
  }
  return {stamps_, width};
}

float Lettering::width_of(std::string_view text, const TextStyle& style, TextRange part) {
  return fit(shape(text), part, style).width * glyph_scale_for(style);
}

std::vector<TextRange> Lettering::lines_of(std::string_view text, const TextStyle& style,
                                           std::size_t most) {
  return shape(text).lines(glyph_size_for(style), room_for(style), most);
}

Lettering::Fit Lettering::fit(const ShapedText& shaped, TextRange part, const TextStyle& style) {
  const int size = glyph_size_for(style);
  const float room = room_for(style);
  if (const float width = shaped.width_of(part, size); width <= room) return {part, false, width};
  const float dots = shape(ellipsis).width_of({}, size);
  const TextRange kept = shaped.fitting(part, size, room - dots);
  return {kept, true, shaped.width_of(kept, size) + dots};
}

void Lettering::stamp(const ShapedText& shaped, TextRange part, Spot& pen, const TextStyle& style,
                      bool outline) {
  const int size = glyph_size_for(style);
  const float scale = glyph_scale_for(style);
  const float opacity = static_cast<float>(style.colour.a) / 255;
  const sf::Color colour = outline ? faded(palette::ink, opacity * opacity) : style.colour;
  for (const ShapedGlyph& glyph : shaped.glyphs()) {
    if (!part.contains(glyph.source)) continue;
    const auto& [patch, corner, in_colour] = glyphs_.glyph_of(glyph.id, size, outline);
    const Spot offset{sf::Vector2i{glyph.offset * static_cast<float>(size)}};
    if (patch.texture) {
      stamps_.push_back(
          {patch,
           {pen + (corner + offset) * scale, Spot{patch.area.width, patch.area.height} * scale},
           in_colour ? faded(sf::Color::White, opacity) : colour});
    }
    pen.x += glyph.advance_at(size) * scale;
  }
}

}  // namespace fracas::view
