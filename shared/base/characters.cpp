#include "shared/base/characters.hpp"

#include <utf8proc.h>

namespace fracas {

std::vector<std::string_view> characters_of(std::string_view text) {
  std::vector<std::string_view> characters;
  utf8proc_int32_t previous = 0;
  utf8proc_int32_t state = 0;
  while (!text.empty()) {
    utf8proc_int32_t point = 0;
    const utf8proc_ssize_t length = utf8proc_iterate(
        reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &point);
    const std::size_t size = length > 0 ? static_cast<std::size_t>(length) : 1;
    if (length <= 0) point = 0;  // a control character, which joins nothing
    if (characters.empty() || utf8proc_grapheme_break_stateful(previous, point, &state)) {
      characters.push_back(text.substr(0, size));
    } else {
      characters.back() = {characters.back().data(), characters.back().size() + size};
    }
    previous = point;
    text.remove_prefix(size);
  }
  return characters;
}

}  // namespace fracas
