// A part of a log as a log of its own, which keeps the ticks' numbers and verifies.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "shared/base/result.hpp"
#include "shared/base/time.hpp"

namespace fracas {

class MatchLog;

// The ticks of a part of a log, with both ends.
struct TickRange {
  Tick first;
  Tick last;

  bool operator==(const TickRange&) const = default;
};

// Long work tells it how far it has come, from 0 to 1, and gives up when it answers false.
using WorkProgress = std::function<bool(double share)>;

struct Excerpt {
  TickRange ticks;
  // A sentence each, on an earlier start than was asked for, and on what is damaged or missing.
  std::vector<std::string> warnings;
};

// A state between keyframes takes a simulation. Where there is none, as under other rules, it
// begins at the keyframe before.
[[nodiscard]] Result<Excerpt> write_excerpt(const MatchLog& log, TickRange ticks,
                                            const std::filesystem::path& file,
                                            const WorkProgress& goes_on);

}  // namespace fracas
