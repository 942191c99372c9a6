// Winds through a log to the two ticks that stand on either side of an entry.
#pragma once

#include <optional>
#include <vector>

#include "client/replay/logged_tick.hpp"

namespace fracas {

// A move forward by up to this is play, and brings its outcomes.
inline constexpr Ticks longest_play_step = std::chrono::seconds{1};
// Of those read and not yet played through. Further ones get no effect or sound.
inline constexpr std::size_t max_outcomes_ahead = 8192;

// The log must outlive it.
class SeekCursor {
 public:
  // The log has these two ticks, and none between.
  struct Gap {
    Tick before;
    Tick after;
  };

  explicit SeekCursor(const MatchLog& log) : log_(&log), rerun_(log.pack(), log.cursor()) {}

  // Returns the outcomes that it played through. Unless the file changes under it, there is then a
  // `before`, for any tick between the first and the last that can be read.
  Outcomes wind_to(Tick tick);

  const LoggedTick* before() const { return before_ ? &*before_ : nullptr; }  // or at that tick
  const LoggedTick* after() const { return after_ ? &*after_ : nullptr; }
  // The one that the tick last sought lies in.
  [[nodiscard]] std::optional<Gap> gap() const;

 private:
  void restart_for(Tick tick);
  std::optional<LoggedTick> next_for(Tick tick);
  void keep_outcomes(const logfile::Entry& entry);
  void keep_checkpoint();

  const MatchLog* log_;
  Rerun rerun_;                     // at `after_`
  std::optional<Tick> reached_;     // by `rerun_`
  std::vector<Rerun> checkpoints_;  // in one chapter, so that a step back simulates little
  std::optional<Tick> sought_;
  std::optional<LoggedTick> before_;
  std::optional<LoggedTick> after_;
  Outcomes ahead_;  // read, and not yet played through
};

}  // namespace fracas
