// A span of a match as people read it.
#pragma once

#include <string>

#include <fmt/core.h>

#include "shared/base/time.hpp"

namespace fracas {

// "4:07", or "1:04:07" from an hour on.
[[nodiscard]] inline std::string clock_text(Ticks time) {
  const int seconds = time.count() / ticks_per_second;
  if (seconds < 3600) return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
  return fmt::format("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

}  // namespace fracas
