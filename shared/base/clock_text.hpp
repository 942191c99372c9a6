// Times as people read them.
#pragma once

#include <chrono>
#include <string>

#include "shared/base/time.hpp"

namespace fracas {

using WallTime = std::chrono::sys_seconds;

[[nodiscard]] inline WallTime wall_time_now() {
  return std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
}

// "4:07", or "1:04:07" from an hour on.
[[nodiscard]] std::string clock_text(Ticks time);

// "2031-04-05T18:30:00Z".
[[nodiscard]] std::string utc_text(std::chrono::sys_seconds time);

}  // namespace fracas
