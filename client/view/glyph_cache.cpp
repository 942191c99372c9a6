#include "client/view/glyph_cache.hpp"

namespace fracas::view {

const Glyph& GlyphCache::glyph_of(GlyphId id, int size, bool outline) {
  const std::uint64_t style = static_cast<std::uint64_t>(size) * 2 + (outline ? 1 : 0);
  const auto [place, is_new] =
      glyphs_.try_emplace(style << 32 | std::uint64_t{id.font} << 16 | id.index);
  if (is_new) {
    const float border = outline ? 0.7F + static_cast<float>(size) / 14 : 0;
    const GlyphImage image = typeface_.render(id, size, border, alpha_);
    const auto patch = atlas_.add(Atlas::Section::glyphs, image.bitmap);
    lacked_room_ = lacked_room_ || !patch;
    place->second = {patch.value_or(Patch{}), Spot(image.corner), image.in_colour};
  }
  return place->second;
}

void GlyphCache::clear() {
  glyphs_.clear();
  atlas_.clear(Atlas::Section::glyphs);
  lacked_room_ = false;
}

}  // namespace fracas::view
