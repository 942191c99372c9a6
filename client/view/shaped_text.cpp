#include "client/view/shaped_text.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

namespace fracas::view {
namespace {

std::span<const ShapedGlyph> glyphs_in(std::span<const ShapedGlyph> in_order, TextRange part) {
  return {
      std::ranges::lower_bound(in_order, part.from, {}, &ShapedGlyph::source),
      std::ranges::lower_bound(in_order, std::max(part.from, part.to), {}, &ShapedGlyph::source)};
}

}  // namespace

ShapedText::ShapedText(std::string_view text, std::vector<ShapedGlyph> glyphs)
    : text_(text), glyphs_(std::move(glyphs)), in_reading_order_(glyphs_) {
  std::ranges::stable_sort(in_reading_order_, {}, &ShapedGlyph::source);
}

bool ShapedText::ends_leftward(TextRange part) const {
  const auto is_seen = [&](const ShapedGlyph& glyph) {
    return glyph.advance > 0 && part.contains(glyph.source);
  };
  const auto leftmost = std::ranges::find_if(glyphs_, is_seen);
  const auto rightmost = std::ranges::find_if(std::views::reverse(glyphs_), is_seen);
  return leftmost != glyphs_.end() && leftmost->source > rightmost->source;
}

float ShapedText::width_of(TextRange part, int size) const {
  float width = 0;
  for (const ShapedGlyph& glyph : glyphs_in(in_reading_order_, part))
    width += glyph.advance_at(size);
  return width;
}

TextRange ShapedText::fitting(TextRange part, int size, float width) const {
  for (const ShapedGlyph& glyph : glyphs_in(in_reading_order_, part)) {
    width -= glyph.advance_at(size);
    if (width < 0) return {part.from, glyph.source};
  }
  return part;
}

std::vector<TextRange> ShapedText::lines(int size, float width, std::size_t most) const {
  std::vector<TextRange> lines;
  for (std::size_t from = 0; from < text_.size();) {
    if (lines.size() + 1 >= most) {
      lines.push_back({from, text_.size()});
      break;
    }
    const TextRange rest{from, std::min(text_.find('\n', from), text_.size())};
    std::size_t end = fitting(rest, size, width).to;
    if (const std::size_t space = text_.rfind(' ', end);
        end < rest.to && space > from && space <= end) {
      end = space;
    } else if (end == from && end < rest.to) {
      // Even a character that is wider than the line must go somewhere.
      const auto others = glyphs_in(in_reading_order_, {from + 1, rest.to});
      end = others.empty() ? rest.to : others.front().source;
    }
    lines.push_back({from, end});
    from = end == rest.to || text_[end] == ' ' ? end + 1 : end;
  }
  return lines;
}

// It stands at the far side of the character before it, which is where that was just typed.
float ShapedText::caret_at(std::size_t offset, int size) const {
  const auto before = std::views::reverse(glyphs_in(in_reading_order_, {0, offset}));
  const auto seen = [](const ShapedGlyph& glyph) { return glyph.advance > 0; };
  const auto last = std::ranges::find_if(before, seen);
  const auto first = std::ranges::find_if(in_reading_order_, seen);
  if (first == in_reading_order_.end()) return 0;
  const ShapedGlyph& beside = last == before.end() ? *first : *last;

  // A ligature has several letters, and the caret may be between them.
  const auto later = glyphs_in(in_reading_order_, {beside.source + 1});
  const std::size_t end = later.empty() ? text_.size() : later.front().source;
  const float share = static_cast<float>(std::clamp(offset, beside.source, end) - beside.source) /
                      static_cast<float>(end - beside.source);
  float left = 0;
  for (auto glyph = glyphs_.begin(); glyph->source != beside.source; ++glyph)
    left += glyph->advance_at(size);
  return left + width_of({beside.source, end}, size) * (beside.right_to_left ? 1 - share : share);
}

}  // namespace fracas::view
