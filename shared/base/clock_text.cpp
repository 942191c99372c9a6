#include "shared/base/clock_text.hpp"

#include <fmt/chrono.h>

namespace fracas {

std::string clock_text(Ticks time) {
  const int seconds = time.count() / ticks_per_second;
  if (seconds < 3600) return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
  return fmt::format("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

std::string utc_text(std::chrono::sys_seconds time) {
  return fmt::format("{:%FT%TZ}", fmt::gmtime(std::time_t{time.time_since_epoch().count()}));
}

}  // namespace fracas
