// The glyphs of the HUD or of the menus, rendered into an atlas as they are first asked for.
#pragma once

#include <cstdint>
#include <unordered_map>

#include "client/view/atlas.hpp"
#include "client/view/typeface.hpp"

namespace fracas::view {

struct Glyph {
  Patch patch;
  Spot corner;  // its top left, from the pen on the baseline
  bool in_colour = false;
};

class GlyphCache {
 public:
  GlyphCache(Typeface& typeface, Atlas& atlas, Alpha alpha)
      : typeface_(typeface), atlas_(atlas), alpha_(alpha) {}

  // `size` is in pixels. An outline is the same glyph, thickened. It lasts until `clear`.
  const Glyph& glyph_of(GlyphId id, int size, bool outline = false);

  // New glyphs may find no room, and stay blank.
  bool is_full() const { return lacked_room_ || glyphs_.size() >= capacity; }
  // Between frames only.
  void clear();

 private:
  static constexpr std::size_t capacity = 16'384;

  Typeface& typeface_;
  Atlas& atlas_;
  Alpha alpha_;
  std::unordered_map<std::uint64_t, Glyph> glyphs_;
  bool lacked_room_ = false;
};

}  // namespace fracas::view
