#include "client/screens/gui/stand_ins.hpp"

#include <algorithm>

#include "shared/base/characters.hpp"
#include "shared/base/text.hpp"

namespace fracas::screens {
namespace {

// Not the private use area, whose characters ImGui drops when they are typed.
constexpr char32_t first_stand_in = 0x3400;
constexpr std::size_t most_stand_ins = 0x1900;

std::size_t place_of(char32_t stand_in) { return stand_in - first_stand_in; }

// One of their range needs a stand-in too, or it would pass for one.
bool needs_stand_in(char32_t point) {
  return point > 0xffff || point == U'\ufe0f' || place_of(point) < most_stand_ins;
}

}  // namespace

char32_t StandIns::narrow(char32_t character) {
  return needs_stand_in(character) ? stand_in_for({&character, 1}) : character;
}

std::string StandIns::narrow(std::string_view text) {
  std::u32string narrowed;
  for (const std::string_view character : characters_of(text)) {
    const std::u32string points = to_utf32(character);
    if (std::ranges::any_of(points, needs_stand_in)) {
      narrowed += stand_in_for(points);
    } else {
      narrowed += points;
    }
  }
  return to_utf8(narrowed);
}

std::string StandIns::widen(std::string_view text) const {
  std::u32string widened;
  for (const char32_t point : to_utf32(text)) {
    if (place_of(point) < originals_.size()) {
      widened += originals_[place_of(point)];
    } else {
      widened += point;
    }
  }
  return to_utf8(widened);
}

char32_t StandIns::stand_in_for(std::u32string_view original) {
  const auto place =
      static_cast<std::size_t>(std::ranges::find(originals_, original) - originals_.begin());
  if (place == most_stand_ins) return U'\ufffd';
  if (place == originals_.size()) originals_.emplace_back(original);
  return first_stand_in + static_cast<char32_t>(place);
}

}  // namespace fracas::screens
