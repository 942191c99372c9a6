// What can be told of a log from its two ends, at a cost that doesn't grow with its length.
#pragma once

#include <chrono>
#include <vector>

#include "client/scene/scene.hpp"
#include "shared/base/result.hpp"

namespace fracas {

class MatchLog;

struct LogSummary {
  std::chrono::system_clock::time_point started;
  bool complete = false;
  // The first and the last tick that can be read.
  Tick first;
  Tick last;
  // As the log leaves them.
  Match match;
  std::vector<Standing> standings;  // best first
};

[[nodiscard]] Result<LogSummary> summarise(const MatchLog& log);

}  // namespace fracas
