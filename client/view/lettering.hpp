// Lines of outlined text, drawn from glyphs in the atlas.
#pragma once

#include <cstdint>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "client/view/atlas.hpp"
#include "client/view/palette.hpp"
#include "client/view/typeface.hpp"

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
  Lettering(Atlas& atlas, Canvas& canvas) : atlas_(atlas), canvas_(canvas) {}

  // `at` is level with the middle of the capitals. Returns the width.
  float write(std::string_view text, Spot at, const TextStyle& style);
  [[nodiscard]] float width_of(std::string_view text, const TextStyle& style);

  // Call between frames: makes room if glyphs found none.
  void tidy_up();

 private:
  struct Stamp {
    Patch patch;
    Spot corner;
  };
  struct Glyph {
    Stamp fill;
    Stamp outline;
    float advance = 0;
  };

  const Glyph& glyph_of(char32_t character, int size);
  Stamp stamp_of(const GlyphImage& image);
  // Fills `line_`, and returns its width at that size.
  float lay_out(std::string_view text, int size, float max_width);

  Atlas& atlas_;
  Canvas& canvas_;
  Typeface typeface_;
  std::unordered_map<std::uint64_t, Glyph> glyphs_;
  std::vector<const Glyph*> line_;
  bool full_ = false;
};

}  // namespace fracas::view
