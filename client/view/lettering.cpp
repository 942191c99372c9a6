#include "client/view/lettering.hpp"

#include <SFML/System/Utf.hpp>

namespace fracas::view {
namespace {

// Larger text is scaled up from this size.
constexpr int largest_glyph = 96;
constexpr std::size_t max_glyphs = 8192;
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
  const auto stamp_all = [&](Stamp Glyph::* part, sf::Color colour) {
    Spot pen = start;
    for (const Glyph* glyph : line_) {
      const auto& [patch, corner] = glyph->*part;
      const Spot extent{patch.area.width, patch.area.height};
      canvas_.add(patch, corners_of({pen + corner * scale, extent * scale}), colour);
      pen.x += glyph->advance * scale;
    }
  };
  const float opacity = static_cast<float>(style.colour.a) / 255;
  if (style.outlined) stamp_all(&Glyph::outline, faded(palette::ink, opacity * opacity));
  stamp_all(&Glyph::fill, style.colour);
  return width;
}

float Lettering::width_of(std::string_view text, const TextStyle& style) {
  const float scale = glyph_scale_for(style);
  return lay_out(text, glyph_size_for(style), style.max_width * style.zoom / scale) * scale;
}

void Lettering::tidy_up() {
  if (!full_ && glyphs_.size() < max_glyphs) return;
  glyphs_.clear();
  atlas_.clear(Atlas::Section::glyphs);
  full_ = false;
}

const Lettering::Glyph& Lettering::glyph_of(char32_t character, int size) {
  const auto [place, is_new] =
      glyphs_.try_emplace(static_cast<std::uint64_t>(size) << 32 | character);
  if (is_new) {
    const GlyphImage fill = typeface_.render(character, size, 0);
    const float border = 0.7F + static_cast<float>(size) / 14;
    place->second = {.fill = stamp_of(fill),
                     .outline = stamp_of(typeface_.render(character, size, border)),
                     .advance = std::round(fill.advance)};
  }
  return place->second;
}

Lettering::Stamp Lettering::stamp_of(const GlyphImage& image) {
  const auto patch = atlas_.add(Atlas::Section::glyphs, image.bitmap);
  full_ = full_ || !patch;
  return {patch.value_or(Patch{}), Spot(image.corner)};
}

float Lettering::lay_out(std::string_view text, int size, float max_width) {
  line_.clear();
  float width = 0;
  const char* const end = text.data() + text.size();
  const char* next = text.data();
  while (next != end && width <= max_width && line_.size() < max_line_characters) {
    sf::Uint32 character = 0;
    next = sf::Utf8::decode(next, end, character, U'\uFFFD');
    line_.push_back(&glyph_of(std::max<char32_t>(character, U' '), size));
    width += line_.back()->advance;
  }
  if (next == end && width <= max_width) return width;

  const Glyph& ellipsis = glyph_of(U'…', size);
  while (!line_.empty() && width + ellipsis.advance > max_width) {
    width -= line_.back()->advance;
    line_.pop_back();
  }
  line_.push_back(&ellipsis);
  return width + ellipsis.advance;
}

}  // namespace fracas::view
