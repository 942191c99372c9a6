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

// The first leaves out bytes that are not UTF-8.
[[nodiscard]] std::u32string to_utf32(std::string_view text);
[[nodiscard]] std::string to_utf8(std::u32string_view points);

// Unicode's NFC; NFKC without the characters that draw nothing; and that in one letter case.
enum class NormalForm { composed, compatible, folded };
// Empty unless the text is UTF-8.
[[nodiscard]] std::string normalised(std::string_view text, NormalForm form);

// Without the blanks around it, and without what a chat or a web page adds unseen.
[[nodiscard]] std::string without_invisibles(std::string_view text);

// As plain keys would type it: full-width forms become ASCII, and nothing invisible is left.
[[nodiscard]] std::string as_typed(std::string_view text);

// The known word that `word` is most likely a slip for, in any letter case. Empty if none is near.
[[nodiscard]] std::string nearest_word(std::string_view word, std::span<const std::string> known);

}  // namespace fracas
