// Turns text into glyphs and glyphs into bitmaps, each from the font that suits it. It needs no
// display.
#pragma once

#include <memory>
#include <string_view>

#include "client/view/bitmap.hpp"
#include "client/view/shaped_text.hpp"

namespace fracas::view {

// The canvas blends the first way, and Dear ImGui the second.
enum class Alpha { premultiplied, straight };

struct GlyphImage {
  Bitmap bitmap;        // white, unless it is in colour
  sf::Vector2i corner;  // its top left, from the pen on the baseline
  bool in_colour = false;
};

class Typeface {
 public:
  Typeface();
  Typeface(const Typeface&) = delete;
  Typeface& operator=(const Typeface&) = delete;
  ~Typeface();

  // The game speaks English, so a text runs from right to left as a whole only if all its letters
  // do. A character that no font has gives the first font's box; with no fonts there are no glyphs.
  [[nodiscard]] ShapedText shape(std::string_view text);

  // `size` and `border`, by which the glyph is thickened all round, are in pixels. A glyph in
  // colour has no thickened form.
  [[nodiscard]] GlyphImage render(GlyphId glyph, int size, float border,
                                  Alpha alpha = Alpha::premultiplied);

 private:
  struct Faces;
  std::unique_ptr<Faces> faces_;
};

}  // namespace fracas::view
