// Help with text that people wrote.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace fracas {

// Safe for a terminal or a log line: control characters, direction overrides and bytes that are
// not UTF-8 become visible escapes.
[[nodiscard]] std::string printable(std::string_view text);

// Whether a byte of UTF-8 is the first of its character.
constexpr bool begins_character(char byte) { return (byte & 0xc0) != 0x80; }

// The known word that takes the fewest edits to reach, in any letter case. Empty if none is known.
[[nodiscard]] std::string nearest_word(std::string_view word, std::span<const std::string> known);

}  // namespace fracas
