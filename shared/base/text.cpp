#include "shared/base/text.hpp"

#include <algorithm>
#include <cctype>
#include <numeric>
#include <utility>
#include <vector>

#include <fmt/core.h>
#include <utf8proc.h>

namespace fracas {
namespace {

bool steers_display(utf8proc_int32_t point) {
  const auto category = utf8proc_category(point);
  return category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_ZL ||
         category == UTF8PROC_CATEGORY_ZP || (point >= 0x202a && point <= 0x202e) ||
         (point >= 0x2066 && point <= 0x2069);
}

std::size_t edit_distance(std::string_view from, std::string_view to) {
  const auto folded = [](char letter) { return std::tolower(static_cast<unsigned char>(letter)); };
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t replaced = diagonal + (folded(letter) == folded(to[i - 1]) ? 0 : 1);
      diagonal = std::exchange(row[i], std::min({replaced, row[i] + 1, row[i - 1] + 1}));
    }
  }
  return row.back();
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

std::string nearest_word(std::string_view word, std::span<const std::string> known) {
  constexpr std::size_t compared = 64;  // bounds the work on a huge word
  const auto nearest = std::ranges::min_element(known, {}, [&](std::string_view candidate) {
    return edit_distance(word.substr(0, compared), candidate.substr(0, compared));
  });
  return nearest == known.end() ? "" : *nearest;
}

}  // namespace fracas
