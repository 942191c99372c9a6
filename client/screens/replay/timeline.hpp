// The bar that shows a whole log, with a mark for each defeat, and that seeks when it is dragged.
#pragma once

#include <array>

#include "client/replay/playback.hpp"
#include "client/screens/replay/playhead.hpp"

namespace fracas::screens {

class Timeline {
 public:
  // Returns whether it is being dragged. Defeats by and of `followed` stand out.
  bool draw(const Playback& playback, Playhead& playhead, PlayerId followed);

 private:
  enum class Mark { none, others, suffered, dealt };

  void place_marks(const Playback& playback, const Playhead& playhead, PlayerId followed);

  // As many whatever the log's length, so that drawing them costs the same.
  std::array<Mark, 400> marks_{};
  std::optional<PlayerId> marked_for_;
};

}  // namespace fracas::screens
