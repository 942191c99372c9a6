// For keywords that people may write in any letter case.
#pragma once

#include <string>

namespace fracas {

// Changes A to Z only.
[[nodiscard]] inline std::string lower_case(std::string text) {
  for (char& letter : text) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return text;
}

}  // namespace fracas
