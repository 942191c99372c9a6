// Dear ImGui's fonts, filled from the game's own glyph cache. ImGui would bake a fixed range of
// characters, and all of Chinese in four sizes fits no texture.
#pragma once

#include <string_view>

#include <imgui.h>

#include "client/view/glyph_cache.hpp"

namespace fracas::screens {

enum class TextSize { small, body, heading, title };

class MenuFonts {
 public:
  explicit MenuFonts(ImFontAtlas& fonts);

  // Starts afresh if the scale is new, or if the cache is full.
  void begin_frame(float scale);
  // With the glyphs of that text.
  ImFont* font_for(TextSize size, std::string_view text);

 private:
  ImFontAtlas& fonts_;
  view::Atlas atlas_{view::Atlas::Section::glyphs};
  view::GlyphCache glyphs_{atlas_, view::Alpha::straight};
  float scale_ = 0;
};

}  // namespace fracas::screens
