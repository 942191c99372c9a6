// The card that a defeated player sees until they are back: who did it, and with what.
#pragma once

#include <optional>

#include "client/view/feed.hpp"
#include "client/view/painter.hpp"

namespace fracas::view {

// Such as "Defeated by Ada" and "with bolt". The second is empty if it has nothing to add.
struct DownfallWords {
  Sentence cause;
  Sentence means;
};

[[nodiscard]] DownfallWords words_for_downfall(const FrameContext& frame, const Outcome& defeat);

class Downfall {
 public:
  void update(const FrameContext& frame);
  void draw(Painter& painter, const FrameContext& frame) const;

 private:
  std::optional<Outcome> defeat_;
  DownfallWords words_;  // as of that moment
};

}  // namespace fracas::view
