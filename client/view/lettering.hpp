// Sets lines of text in glyphs of an atlas. All text goes this way, the HUD's and the menus' alike.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "client/view/glyph_cache.hpp"
#include "client/view/palette.hpp"
#include "client/view/shape_cache.hpp"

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

// A glyph in its place.
struct Stamp {
  Patch patch;
  sf::FloatRect area;
  sf::Color colour;
};

struct SetLine {
  std::span<const Stamp> stamps;  // back to front; they last until the next line is set
  float width = 0;
};

class Lettering {
 public:
  Lettering(Atlas& atlas, Alpha alpha) : glyphs_(typeface_, atlas, alpha) {}
  Lettering(const Lettering&) = delete;
  Lettering& operator=(const Lettering&) = delete;

  // Makes room, if the caches are full.
  void begin_frame();

  // `at` is level with the middle of the capitals. `part` is one of `lines_of`.
  [[nodiscard]] SetLine set(std::string_view text, Spot at, const TextStyle& style,
                            TextRange part = {});
  [[nodiscard]] float width_of(std::string_view text, const TextStyle& style, TextRange part = {});
  // Wrapped to the style's width. What doesn't fit in `most` is left for the last to cut short.
  [[nodiscard]] std::vector<TextRange> lines_of(std::string_view text, const TextStyle& style,
                                                std::size_t most);
  // It lasts for this frame.
  const ShapedText& shape(std::string_view text) { return shapes_.shape(text); }

 private:
  struct Fit {
    TextRange kept;
    bool is_cut = false;
    float width = 0;  // at the size of the glyphs
  };

  Fit fit(const ShapedText& shaped, TextRange part, const TextStyle& style);
  // Adds to `stamps_`, and moves the pen on.
  void stamp(const ShapedText& shaped, TextRange part, Spot& pen, const TextStyle& style,
             bool outline);

  Typeface typeface_;
  ShapeCache shapes_{typeface_};
  GlyphCache glyphs_;
  std::vector<Stamp> stamps_;
};

}  // namespace fracas::view
