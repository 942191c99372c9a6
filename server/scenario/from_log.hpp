// Turns a part of a log into a scenario that repeats it.
#pragma once

#include <filesystem>

#include "shared/record/match_log.hpp"

namespace fracas {

struct WrittenScenario {
  Tick first;
  Tick last;
  std::size_t files = 1;
  // Where the log's pack went; empty if a built-in one plays that part just the same.
  std::filesystem::path pack;
};

// It plays the scenario before it writes it, and fails unless that gives the very same match.
[[nodiscard]] Result<WrittenScenario> write_scenario(const MatchLog& log, Tick from, Tick to,
                                                     const std::filesystem::path& file);

}  // namespace fracas
