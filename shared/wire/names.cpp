#include "shared/wire/names.hpp"

#include <fmt/core.h>
#include <utf8proc.h>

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

// Calls `visit(code point, offset)`, and skips bytes that are not UTF-8.
void for_each_point(std::string_view text, auto visit) {
  for (std::size_t at = 0; at < text.size();) {
    utf8proc_int32_t point = 0;
    const utf8proc_ssize_t length = utf8proc_iterate(
        reinterpret_cast<const utf8proc_uint8_t*>(&text[at]), std::ssize(text.substr(at)), &point);
    if (length > 0) visit(point, at);
    at += length > 0 ? static_cast<std::size_t>(length) : 1;
  }
}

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

std::string without_the_unseen(std::string_view text) {
  std::u32string seen;
  bool after_blank = false;
  int marks = 0;
  for (const char32_t point : to_utf32(text)) {
    const Ink ink = ink_of(static_cast<utf8proc_int32_t>(point));
    if (ink == Ink::blank) after_blank = true;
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
  std::size_t characters = 0;
  utf8proc_int32_t previous = 0;
  utf8proc_int32_t state = 0;
  const auto boundary = [&](std::size_t offset) {
    if (characters++ <= limit.characters && offset <= limit.bytes) end = offset;
  };
  for_each_point(text, [&](utf8proc_int32_t point, std::size_t offset) {
    if (offset == 0 || utf8proc_grapheme_break_stateful(previous, point, &state)) boundary(offset);
    previous = point;
  });
  boundary(text.size());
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
