// A text as glyphs, joined and in the order in which they are seen. It measures and breaks at any
// size, without being shaped again.
#pragma once

#include <cmath>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <SFML/System/Vector2.hpp>

namespace fracas::view {

struct GlyphId {
  std::uint16_t font = 0;  // a place in the `FontChain`
  std::uint16_t index = 0;

  auto operator<=>(const GlyphId&) const = default;
};

// Lengths are in ems.
struct ShapedGlyph {
  GlyphId id;
  float advance = 0;
  sf::Vector2f offset;
  std::size_t source = 0;  // the byte at which its character begins
  bool right_to_left = false;

  // In whole pixels, on which alone glyphs are sharp.
  float advance_at(int size) const { return std::round(advance * static_cast<float>(size)); }
};

// Bytes of a text.
struct TextRange {
  std::size_t from = 0;
  std::size_t to = std::string_view::npos;

  bool operator==(const TextRange&) const = default;
  bool contains(std::size_t offset) const { return offset >= from && offset < to; }
};

// `size` is the pixels to an em, and widths and places are in pixels.
class ShapedText {
 public:
  ShapedText() = default;
  // The glyphs go from left to right.
  ShapedText(std::string_view text, std::vector<ShapedGlyph> glyphs);

  std::span<const ShapedGlyph> glyphs() const { return glyphs_; }
  // Whether the part ends at its left.
  [[nodiscard]] bool ends_leftward(TextRange part) const;

  [[nodiscard]] float width_of(TextRange part, int size) const;
  // As many whole characters from the start of `part` as fit.
  [[nodiscard]] TextRange fitting(TextRange part, int size, float width) const;
  // Breaks at line feeds, at spaces, and within a word that is too long. The last of `most` lines
  // has all that is left.
  [[nodiscard]] std::vector<TextRange> lines(int size, float width, std::size_t most) const;

  // How far from the left a caret stands that is before that byte.
  [[nodiscard]] float caret_at(std::size_t offset, int size) const;

 private:
  std::string text_;
  std::vector<ShapedGlyph> glyphs_;
  std::vector<ShapedGlyph> in_reading_order_;
};

}  // namespace fracas::view
