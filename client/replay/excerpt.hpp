// A part of a log as a log of its own, which keeps the ticks' numbers and verifies.
#pragma once

#include <filesystem>
#include <functional>

#include "client/replay/highlights.hpp"
#include "shared/base/result.hpp"

namespace fracas {

class MatchLog;

// Long work tells it how far it has come, from 0 to 1, and gives up when it answers false.
using WorkProgress = std::function<bool(double share)>;

// Under other rules it begins at the keyframe before the first tick.
[[nodiscard]] Result<> write_excerpt(const MatchLog& log, TickRange ticks,
                                     const std::filesystem::path& file,
                                     const WorkProgress& goes_on);

}  // namespace fracas
