#include "client/view/lettering.hpp"

#include <SFML/System/Utf.hpp>

namespace fracas::view {
namespace {

// Larger text is scaled up from this size.
constexpr int largest_glyph = 96;
constexpr std::size_t max_line_characters = 256;
constexpr float capital_height = 0.73F;

int glyph_size_for(const TextStyle& style) {
  return std::clamp(static_cast<int>(std::lround(style.size)), 6, largest_glyph);
}

float glyph_scale_for(const TextStyle& style) {
  return style.zoom * std::max(1.F, style.size / largest_glyph);
}

}  // namespace

float Lettering::write(std::string_view text, Spot at, const TextStyle& style) {
  const int size = glyph_size_for(style);
  const float scale = glyph_scale_for(style);
  const float width = width_of(text, style);
  // Glyphs are sharp only on whole pixels.
  const Spot start{std::round(at.x - width * static_cast<float>(style.align) / 2),
                   std::round(at.y + static_cast<float>(size) * scale * capital_height / 2)};
  const auto stamp_all = [&](bool outline, sf::Color colour) {
    Spot pen = start;
    for (const char32_t character : line_) {
      const auto& [patch, corner, advance] = glyphs_.glyph_of(character, size, outline);
      const Spot extent{patch.area.width, patch.area.height};
      canvas_.add(patch, corners_of({pen + corner * scale, extent * scale}), colour);
      pen.x += advance * scale;
    }
  };
  const float opacity = static_cast<float>(style.colour.a) / 255;
  if (style.outlined) stamp_all(/*outline=*/true, faded(palette::ink, opacity * opacity));
  stamp_all(/*outline=*/false, style.colour);
  return width;
}

float Lettering::width_of(std::string_view text, const TextStyle& style) {
  const float scale = glyph_scale_for(style);
  return lay_out(text, glyph_size_for(style), style.max_width * style.zoom / scale) * scale;
}

float Lettering::lay_out(std::string_view text, int size, float max_width) {
  const auto advance_of = [&](char32_t character) {
    return glyphs_.glyph_of(character, size).advance;
  };
  line_.clear();
  float width = 0;
  const char* const end = text.data() + text.size();
  const char* next = text.data();
  while (next != end && width <= max_width && line_.size() < max_line_characters) {
    sf::Uint32 character = 0;
    next = sf::Utf8::decode(next, end, character, U'\uFFFD');
    line_ += std::max<char32_t>(character, U' ');
    width += advance_of(line_.back());
  }
  if (next == end && width <= max_width) return width;

  const float ellipsis = advance_of(U'…');
  while (!line_.empty() && width + ellipsis > max_width) {
    width -= advance_of(line_.back());
    line_.pop_back();
  }
  line_ += U'…';
  return width + ellipsis;
}

}  // namespace fracas::view
