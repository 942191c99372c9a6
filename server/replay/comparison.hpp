// Where two logs first differ.
#pragma once

#include <optional>

#include "shared/record/difference.hpp"
#include "shared/record/match_log.hpp"

namespace fracas::replay {

struct LogComparison {
  // One side may have none.
  struct EventDifference {
    std::optional<Event> left;
    std::optional<Event> right;
  };
  struct LoneTick {
    Tick tick;
    bool on_left = false;
  };

  bool packs_differ = false;
  // Among the ticks that both have.
  std::optional<Divergence> divergence;
  std::optional<EventDifference> event;  // at the divergence's tick
  std::optional<LoneTick> lone_tick;     // the first that only one has

  bool same() const { return !packs_differ && !divergence && !lone_tick; }
};

[[nodiscard]] LogComparison compare(const MatchLog& left, const MatchLog& right);

}  // namespace fracas::replay
