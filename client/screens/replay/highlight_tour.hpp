// Which highlight comes next, as the viewer jumps between them.
#pragma once

#include <span>
#include <string>

#include "client/replay/highlights.hpp"

namespace fracas::screens {

// The highlights must outlive it.
class HighlightTour {
 public:
  HighlightTour() = default;
  HighlightTour(std::span<const Highlight> highlights, TickRange log)
      : highlights_(highlights), log_(log), is_known_(true) {}

  // Each gives the highlight to show now, or null if there is none. A step goes on from the one
  // that shows at `tick`, else from `tick` itself, and round at the ends.
  const Highlight* step(int direction, Tick tick);
  const Highlight* best() { return current_ = best_of(highlights_); }

  // Such as "2 of 5: Ada defeats 3 rivals".
  [[nodiscard]] std::string caption(Tick tick) const;

 private:
  bool shows_current(Tick tick) const;

  std::span<const Highlight> highlights_;
  TickRange log_;
  bool is_known_ = false;
  const Highlight* current_ = nullptr;  // highlights overlap, so a tick alone can't tell
};

}  // namespace fracas::screens
