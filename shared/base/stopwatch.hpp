// The time of a run, as people read it.
#pragma once

#include <algorithm>
#include <cmath>
#include <string>

#include <fmt/core.h>

#include "shared/base/time.hpp"

namespace fracas {

// "7.25", or "1:07.25" from a minute on. Hundredths tell each tick from the next.
[[nodiscard]] inline std::string stopwatch_text(double ticks) {
  const long long hundredths = std::llround(std::max(ticks, 0.0) * 100 / ticks_per_second);
  const long long seconds = hundredths / 100;
  if (seconds < 60) return fmt::format("{}.{:02}", seconds, hundredths % 100);
  return fmt::format("{}:{:02}.{:02}", seconds / 60, seconds % 60, hundredths % 100);
}

}  // namespace fracas
