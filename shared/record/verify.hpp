// Plays a log's events again, and holds the result against all that the log recorded.
#pragma once

#include <cstdint>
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

// Whether a match would have gone the same with another pack. Past the first difference the
// recorded keys answer to a match that no longer is, so nothing later is reported.
struct Alternative {
  struct Score {
    std::string name;
    std::int32_t score = 0;
  };

  std::optional<Divergence> divergence;
  Tick reached;               // the last that agrees; it can't cross a gap
  std::vector<Score> scores;  // at the log's end, and only if all ticks agree
};

// `pack` must list the log's kinds, skills, formations and maps in the places that they have there.
[[nodiscard]] Result<Alternative> play_under(const MatchLog& log, const Pack& pack);

}  // namespace fracas
