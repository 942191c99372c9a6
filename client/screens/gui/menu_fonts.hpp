// The menus' lettering. Dear ImGui shapes nothing, so it draws no text: it is given the texture of
// the game's own glyphs, and a font that only tells it how high a line is.
#pragma once

#include <imgui.h>

#include "client/view/lettering.hpp"

namespace fracas::screens {

enum class TextSize { small, body, heading, title };

class MenuFonts {
 public:
  explicit MenuFonts(ImFontAtlas& fonts);

  void begin_frame(float scale);

  view::Lettering& lettering() { return lettering_; }
  // Both are in whole pixels.
  [[nodiscard]] float line_height(TextSize size) const;
  [[nodiscard]] float letter_size(TextSize size) const;

  // Adds it to the current panel.
  void draw(const view::Stamp& stamp) const;

 private:
  ImVec2 in_texture(view::Spot texel) const;

  view::Atlas atlas_{view::Atlas::Section::glyphs};
  view::Lettering lettering_{atlas_, view::Alpha::straight};
  ImFont& font_;
  float scale_ = 1;
};

}  // namespace fracas::screens
