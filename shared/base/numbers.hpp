// Numbers in text.
#pragma once

#include <charconv>
#include <optional>
#include <string_view>

namespace fracas {

// None unless the whole text is one number that the type can hold.
template <typename Number>
[[nodiscard]] std::optional<Number> parse_number(std::string_view text) {
  Number number{};
  const auto [stop, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc{} || stop != text.end()) return std::nullopt;
  return number;
}

}  // namespace fracas
