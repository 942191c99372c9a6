#include "shared/wire/names.hpp"

#include <algorithm>

#include <fmt/core.h>
#include <utf8proc.h>

#include "shared/base/characters.hpp"
#include "shared/base/text.hpp"
#include "shared/wire/limits.hpp"

namespace fracas {
namespace {

constexpr std::string_view default_name = "Player";
// Enough for any script, and too few to pile up over other lines.
constexpr int max_marks_in_a_row = 4;

struct TextLimit {
  std::size_t characters;
  std::size_t bytes;
};

enum class Ink { none, blank, mark, letter };

Ink ink_of(utf8proc_int32_t point) {
  // The empty Braille cell and the null notehead are symbols that draw nothing.
  if (point == 0x2800 || point == 0x1d159 || point == '\t' || point == '\n') return Ink::blank;
  if (point == 0xfffc || utf8proc_get_property(point)->ignorable != 0) return Ink::none;
  switch (utf8proc_category(point)) {
    case UTF8PROC_CATEGORY_ZS:
    case UTF8PROC_CATEGORY_ZL:
    case UTF8PROC_CATEGORY_ZP:
      return Ink::blank;
    case UTF8PROC_CATEGORY_MN:
    case UTF8PROC_CATEGORY_MC:
    case UTF8PROC_CATEGORY_ME:
      return Ink::mark;
    case UTF8PROC_CATEGORY_CC:
    case UTF8PROC_CATEGORY_CF:
    case UTF8PROC_CATEGORY_CN:
    case UTF8PROC_CATEGORY_CO:
    case UTF8PROC_CATEGORY_CS:
      return Ink::none;
    default:
      return Ink::letter;
  }
}

bool is_joiner(char32_t point) { return point == U'\u200c' || point == U'\u200d'; }
bool is_tag(char32_t point) { return point >= 0xe0020 && point <= 0xe007f; }

// Whether a character without ink changes how the text before it is drawn. Such are the joiners of
// emoji and of Persian and Indian words, the choice of a symbol's colour, and the tags of a flag
// like Scotland's. Anywhere else it could only hide something.
bool changes_look_of(std::u32string_view before, char32_t point) {
  constexpr std::size_t longest_flag = 8;
  if (before.empty()) return false;
  const char32_t last = before.back();
  if (is_joiner(point)) return last >= U'\u0600' && !is_joiner(last);
  if (point == U'\ufe0e' || point == U'\ufe0f') {
    const auto base = static_cast<utf8proc_int32_t>(last);
    return utf8proc_get_property(base)->boundclass == UTF8PROC_BOUNDCLASS_EXTENDED_PICTOGRAPHIC ||
           std::u32string_view(U"#*0123456789").find(last) != std::u32string_view::npos;
  }
  if (!is_tag(point)) return false;
  const std::size_t flag = before.rfind(U'🏴');
  return flag != std::u32string_view::npos && before.size() - flag < longest_flag &&
         std::ranges::all_of(before.substr(flag + 1), is_tag);
}

std::string without_the_unseen(std::string_view text) {
  std::u32string seen;
  bool after_blank = false;
  int marks = 0;
  for (const char32_t point : to_utf32(text)) {
    const Ink ink = ink_of(static_cast<utf8proc_int32_t>(point));
    if (ink == Ink::blank) after_blank = true;
    if (!after_blank && changes_look_of(seen, point)) seen += point;
    if (ink == Ink::mark && !seen.empty() && !after_blank && ++marks <= max_marks_in_a_row) {
      seen += point;
    }
    if (ink != Ink::letter) continue;
    if (after_blank && !seen.empty()) seen += ' ';
    seen += point;
    after_blank = false;
    marks = 0;
  }
  return to_utf8(seen);
}

std::string cut_between_characters(std::string text, TextLimit limit) {
  std::size_t end = 0;  // of the longest start that fits
  for (std::size_t count = 0; const std::string_view character : characters_of(text)) {
    if (++count > limit.characters || end + character.size() > limit.bytes) break;
    end += character.size();
  }
  text.resize(end);
  if (text.ends_with(' ')) text.pop_back();
  return text;
}

std::string visible(std::string_view text, TextLimit limit) {
  return cut_between_characters(
      normalised(without_the_unseen(text.substr(0, max_client_message_bytes)),
                 NormalForm::composed),
      limit);
}

}  // namespace

std::string visible_name(std::string_view wanted) {
  const std::string name = visible(wanted, {max_name_characters, max_name_bytes});
  return name.empty() ? std::string(default_name) : name;
}

std::string visible_line(std::string_view text) {
  return visible(text, {max_chat_characters, max_chat_bytes});
}

std::string numbered_name(const std::string& name, int number) {
  const std::string suffix = fmt::format(" ({})", number);
  return cut_between_characters(
             name, {max_name_characters - suffix.size(), max_name_bytes - suffix.size()}) +
         suffix;
}

}  // namespace fracas
