#include "client/screens/gui/stand_ins.hpp"

#include "shared/base/text.hpp"

namespace fracas::screens {
namespace {

constexpr char32_t first_stand_in = 0xe000;
constexpr std::size_t most_stand_ins = 0x1900;

std::size_t place_of(char32_t stand_in) { return stand_in - first_stand_in; }

}  // namespace

char32_t StandIns::narrow(char32_t character) {
  // One of the private use area needs a stand-in too, or it would pass for one.
  if (character <= 0xffff && place_of(character) >= most_stand_ins) return character;
  std::size_t place = originals_.find(character);
  if (place == std::u32string::npos) {
    if (originals_.size() == most_stand_ins) return U'\ufffd';
    place = originals_.size();
    originals_ += character;
  }
  return first_stand_in + static_cast<char32_t>(place);
}

std::string StandIns::narrow(std::string_view text) {
  std::u32string characters = to_utf32(text);
  for (char32_t& character : characters) character = narrow(character);
  return to_utf8(characters);
}

std::string StandIns::widen(std::string_view text) const {
  std::u32string characters = to_utf32(text);
  for (char32_t& character : characters) {
    if (place_of(character) < originals_.size()) character = originals_[place_of(character)];
  }
  return to_utf8(characters);
}

}  // namespace fracas::screens
