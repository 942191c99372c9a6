// The part of a log that the viewer has marked for saving.
#pragma once

#include <optional>

#include "client/replay/highlights.hpp"

namespace fracas::screens {

// The start is never after the end. Where a mark is missing, the log's own end stands in.
class ClipMarks {
 public:
  explicit ClipMarks(TickRange log) : log_(log) {}

  // A mark on the wrong side of the other takes that one away.
  void mark_start(Tick tick) {
    start_ = tick;
    if (end_ && *end_ <= tick) end_.reset();
    is_own_ = true;
  }
  void mark_end(Tick tick) {
    end_ = tick;
    if (start_ && *start_ >= tick) start_.reset();
    is_own_ = true;
  }
  // Marks that the player set stay as they are.
  void suggest(TickRange ticks) {
    if (is_own_) return;
    start_ = ticks.first;
    end_ = ticks.last;
  }
  void clear() { *this = ClipMarks{log_}; }

  bool empty() const { return !start_ && !end_; }
  TickRange ticks() const { return {start_.value_or(log_.first), end_.value_or(log_.last)}; }

 private:
  TickRange log_;
  std::optional<Tick> start_;
  std::optional<Tick> end_;
  bool is_own_ = false;
};

}  // namespace fracas::screens
