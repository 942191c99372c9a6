// The time of a run, as people read it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>

#include <fmt/core.h>

#include "shared/base/time.hpp"

namespace fracas {

// "1:07.25". Hundredths tell each tick from the next.
[[nodiscard]] inline std::string stopwatch_text(Ticks time) {
  const std::int64_t hundredths = std::int64_t{std::max(time.count(), 0)} * 100 / ticks_per_second;
  return fmt::format("{}:{:02}.{:02}", hundredths / 6000, hundredths / 100 % 60, hundredths % 100);
}

}  // namespace fracas
