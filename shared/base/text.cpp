#include "shared/base/text.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>
#include <numeric>
#include <utility>
#include <vector>

#include <fmt/core.h>
#include <utf8proc.h>

#include "shared/base/ids.hpp"
#include "shared/base/letter_case.hpp"

namespace fracas {
namespace {

bool steers_display(utf8proc_int32_t point) {
  const auto category = utf8proc_category(point);
  return category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_ZL ||
         category == UTF8PROC_CATEGORY_ZP || (point >= 0x202a && point <= 0x202e) ||
         (point >= 0x2066 && point <= 0x2069);
}

// Swapping two neighbours counts as one edit.
std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  std::vector<std::size_t> above = row;
  for (std::size_t i = 1; i <= from.size(); ++i) {
    const std::vector<std::size_t> two_above = std::exchange(above, row);
    row[0] = i;
    for (std::size_t j = 1; j <= to.size(); ++j) {
      row[j] = std::min(
          {above[j - 1] + (from[i - 1] == to[j - 1] ? 0 : 1), above[j] + 1, row[j - 1] + 1});
      if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1]) {
        row[j] = std::min(row[j], two_above[j - 2] + 1);
      }
    }
  }
  return row.back();
}

bool is_blank(char32_t point) {
  const auto category = utf8proc_category(static_cast<utf8proc_int32_t>(point));
  return category == UTF8PROC_CATEGORY_ZS || (point >= '\t' && point <= '\r');
}

// The two joiners change how an emoji or a Persian word looks.
bool is_invisible(char32_t point) {
  return utf8proc_category(static_cast<utf8proc_int32_t>(point)) == UTF8PROC_CATEGORY_CF &&
         point != U'\u200c' && point != U'\u200d';
}

}  // namespace

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    utf8proc_int32_t point = 0;
    const auto* bytes = reinterpret_cast<const utf8proc_uint8_t*>(text.data());
    const auto length = utf8proc_iterate(bytes, std::ssize(text), &point);
    const std::size_t used = length > 0 ? static_cast<std::size_t>(length) : 1;
    if (length <= 0) {
      shown += fmt::format("\\x{:02x}", *bytes);
    } else if (steers_display(point)) {
      shown += fmt::format("\\u{:04x}", point);
    } else {
      shown += text.substr(0, used);
    }
    text.remove_prefix(used);
  }
  return shown;
}

std::u32string to_utf32(std::string_view text) {
  std::u32string points;
  while (!text.empty()) {
    utf8proc_int32_t point = 0;
    const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                         std::ssize(text), &point);
    if (length > 0) points += static_cast<char32_t>(point);
    text.remove_prefix(length > 0 ? static_cast<std::size_t>(length) : 1);
  }
  return points;
}

std::string to_utf8(std::u32string_view points) {
  std::string text;
  for (const char32_t point : points) {
    std::array<utf8proc_uint8_t, 4> bytes{};
    const auto length = utf8proc_encode_char(static_cast<utf8proc_int32_t>(point), bytes.data());
    text.append(bytes.begin(), bytes.begin() + length);
  }
  return text;
}

std::string without_invisibles(std::string_view text) {
  std::u32string points = to_utf32(text);
  std::erase_if(points, is_invisible);
  while (!points.empty() && is_blank(points.back())) points.pop_back();
  points.erase(points.begin(), std::ranges::find_if_not(points, is_blank));
  return to_utf8(points);
}

std::string as_typed(std::string_view text) {
  std::u32string points = to_utf32(normalised(to_utf8(to_utf32(text)), NormalForm::compatible));
  // What a Chinese or Japanese keyboard gives for a dot.
  std::ranges::replace(points, U'\u3002', U'.');
  return without_invisibles(to_utf8(points));
}

std::string normalised(std::string_view text, NormalForm form) {
  constexpr int composed = UTF8PROC_STABLE | UTF8PROC_COMPOSE;
  constexpr int compatible = composed | UTF8PROC_COMPAT | UTF8PROC_IGNORE;
  constexpr std::array options{composed, compatible, compatible | UTF8PROC_CASEFOLD};
  utf8proc_uint8_t* mapped = nullptr;
  const utf8proc_ssize_t size =
      utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text),
                   &mapped, static_cast<utf8proc_option_t>(options.at(index_of(form))));
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(mapped, std::free);
  return size < 0 ? std::string() : std::string(mapped, mapped + size);
}

std::string nearest_word(std::string_view word, std::span<const std::string> known) {
  constexpr std::size_t compared = 64;  // bounds the work on a huge word
  const std::string slip = lower_case(std::string{word.substr(0, compared)});
  const auto distance_to = [&](const std::string& candidate) {
    return edit_distance(slip, lower_case(candidate.substr(0, compared)));
  };
  const auto nearest = std::ranges::min_element(known, {}, distance_to);
  if (nearest == known.end()) return "";
  // One slip in every three letters at most.
  return distance_to(*nearest) * 3 <= std::max(slip.size(), nearest->size()) ? *nearest : "";
}

}  // namespace fracas
