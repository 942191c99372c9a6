// Turns characters into bitmaps, each from the first font that has it. It needs no display.
#pragma once

#include <memory>

#include "client/view/bitmap.hpp"

namespace fracas::view {

// The canvas blends the first way, and Dear ImGui the second.
enum class Alpha { premultiplied, straight };

struct GlyphImage {
  Bitmap bitmap;        // white
  sf::Vector2i corner;  // its top left, from the pen on the baseline
  float advance = 0;
};

class Typeface {
 public:
  Typeface();
  Typeface(const Typeface&) = delete;
  Typeface& operator=(const Typeface&) = delete;
  ~Typeface();

  // `size` and `border`, by which the glyph is thickened all round, are in pixels. A character that
  // no font has gives the first font's box; with no fonts at all it gives nothing.
  [[nodiscard]] GlyphImage render(char32_t character, int size, float border,
                                  Alpha alpha = Alpha::premultiplied);

 private:
  struct Faces;
  std::unique_ptr<Faces> faces_;
};

}  // namespace fracas::view
