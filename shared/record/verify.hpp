// Plays a log's events again, and holds the result against all that the log recorded.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "shared/record/difference.hpp"
#include "shared/record/match_log.hpp"

namespace fracas {

// In a divergence, the log is on the left and the simulation on the right.
struct Verification {
  struct OtherRules {
    std::uint32_t version = 0;
    Tick tick;  // the first that comes out differently now
  };

  Ticks agreed{};
  std::vector<logfile::Flaw> flaws;
  std::optional<Divergence> divergence;  // under this release's own rules
  std::optional<OtherRules> other_rules;

  bool damaged() const;
  bool passed() const { return !divergence && !other_rules && !damaged(); }
};

// `log` should be opened with `Trust::nothing`. `progress` is told of each keyframe's tick.
[[nodiscard]] Verification verify(const MatchLog& log,
                                  const std::function<void(Tick)>& progress = {});

// How a match would have gone with the same events and another pack.
struct Alternative {
  struct Standing {
    std::string name;
    std::int32_t recorded = 0;
    std::int32_t simulated = 0;
  };

  std::optional<Divergence> divergence;
  Tick reached;  // it can't cross a gap
  std::vector<Standing> scores;
};

// `pack` must list the log's kinds, skills, formations and maps in the places that they have there.
[[nodiscard]] Result<Alternative> play_under(const MatchLog& log, const Pack& pack);

}  // namespace fracas
