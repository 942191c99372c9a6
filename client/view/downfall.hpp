// The card that a defeated player sees until they are back.
#pragma once

#include "client/view/feed.hpp"
#include "client/view/painter.hpp"

namespace fracas::view {

class Downfall {
 public:
  void update(const FrameContext& frame);
  void draw(Painter& painter, const FrameContext& frame) const;

 private:
  Sentence cause_;
};

}  // namespace fracas::view
