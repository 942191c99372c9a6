// Debian's ImGui holds a character in 16 bits, and would turn an emoji into U+FFFD. So inside a
// text field, a character of the private use area stands in for each one that doesn't fit.
#pragma once

#include <string>
#include <string_view>

namespace fracas::screens {

class StandIns {
 public:
  [[nodiscard]] char32_t narrow(char32_t character);
  [[nodiscard]] std::string narrow(std::string_view text);
  [[nodiscard]] std::string widen(std::string_view text) const;

 private:
  std::u32string originals_;  // in the order of their stand-ins
};

}  // namespace fracas::screens
