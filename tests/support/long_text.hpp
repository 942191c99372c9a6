// Inputs that are made to reach a limit.
#pragma once

#include <string>
#include <string_view>

#include <fmt/core.h>

namespace fracas {

[[nodiscard]] inline std::string repeated(std::string_view part, int times) {
  std::string text;
  for (int done = 0; done < times; ++done) text += part;
  return text;
}

// The pattern, with each number from 1 to `count` in its {}.
[[nodiscard]] inline std::string numbered(std::string_view pattern, int count) {
  std::string text;
  for (int number = 1; number <= count; ++number)
    text += fmt::format(fmt::runtime(pattern), number);
  return text;
}

}  // namespace fracas
