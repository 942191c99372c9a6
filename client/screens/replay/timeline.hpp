// The bar that shows a whole log with its defeats and highlights, and seeks when it is dragged.
#pragma once

#include <array>

#include "client/replay/overview.hpp"
#include "client/screens/replay/clip_marks.hpp"
#include "client/screens/replay/playhead.hpp"

namespace fracas::screens {

class Timeline {
 public:
  // Returns whether it is being dragged. Defeats by and of `followed` stand out.
  bool draw(const Overview& overview, const ClipMarks& clip, Playhead& playhead, PlayerId followed);

 private:
  enum class Mark { none, others, suffered, dealt };

  void place_marks(const Overview& overview, const Playhead& playhead, PlayerId followed);

  // As many whatever the log's length, so that drawing them costs the same.
  static constexpr std::size_t places = 400;
  std::array<Mark, places> marks_{};
  std::array<bool, places> highlighted_{};
  std::optional<PlayerId> marked_for_;
};

}  // namespace fracas::screens
