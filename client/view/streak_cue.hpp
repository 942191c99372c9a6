// The cue for a streak of whoever is played or followed. It climbs as the streak grows.
#pragma once

#include <optional>

#include "client/view/frame_context.hpp"

namespace fracas::view {

class StreakCue {
 public:
  // Each frame. Gives the cue's pitch, if it is due.
  [[nodiscard]] std::optional<float> update(const FrameContext& frame);

 private:
  PlayerId player_ = PlayerId::none;
  Tick first_;
  Tick last_;
  std::int64_t worth_ = 0;
};

}  // namespace fracas::view
