// Debian's ImGui holds a character in 16 bits, and would turn an emoji into U+FFFD. So inside a
// text field, a rare Chinese character stands in for each one that doesn't fit.
// One stands for a whole joined emoji, which the caret and Backspace then take in one step.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace fracas::screens {

class StandIns {
 public:
  [[nodiscard]] char32_t narrow(char32_t character);
  [[nodiscard]] std::string narrow(std::string_view text);
  [[nodiscard]] std::string widen(std::string_view text) const;

 private:
  char32_t stand_in_for(std::u32string_view original);

  std::vector<std::u32string> originals_;  // in the order of their stand-ins
};

}  // namespace fracas::screens
