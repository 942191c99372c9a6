// Lines of outlined text, drawn from glyphs in the atlas.
#pragma once

#include <string>
#include <string_view>

#include "client/view/glyph_cache.hpp"
#include "client/view/palette.hpp"

namespace fracas::view {

enum class Align { left, centre, right };

struct TextStyle {
  float size = 16;  // in pixels
  sf::Color colour = palette::paper;
  Align align = Align::left;
  float max_width = 100'000;  // longer text ends in an ellipsis
  float zoom = 1;             // for text that grows or shrinks: it reuses the glyphs of `size`
  bool outlined = true;
};

class Lettering {
 public:
  Lettering(Atlas& atlas, Canvas& canvas) : glyphs_(atlas, Alpha::premultiplied), canvas_(canvas) {}

  // `at` is level with the middle of the capitals. Returns the width.
  float write(std::string_view text, Spot at, const TextStyle& style);
  [[nodiscard]] float width_of(std::string_view text, const TextStyle& style);

  // Call between frames: makes room if glyphs found none.
  void tidy_up() {
    if (glyphs_.is_full()) glyphs_.clear();
  }

 private:
  // Fills `line_`, and returns its width at that size.
  float lay_out(std::string_view text, int size, float max_width);

  GlyphCache glyphs_;
  Canvas& canvas_;
  std::u32string line_;
};

}  // namespace fracas::view
