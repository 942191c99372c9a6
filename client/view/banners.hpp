// The parts of the HUD that come and go in the middle: waves, a script's banners, and what befell
// one's own character.
#pragma once

#include <deque>
#include <optional>

#include "client/view/downfall.hpp"
#include "client/view/feed.hpp"
#include "client/view/painter.hpp"

namespace fracas::view {

class Banners {
 public:
  void update(const FrameContext& frame);
  void draw(Painter& painter, const FrameContext& frame, float top) const;
  // Who won, once the match is over.
  void draw_verdict(Painter& painter, const FrameContext& frame) const;

 private:
  struct Announced {
    Sentence sentence;
    double at = 0;
  };

  // Returns where the next notice may start.
  float draw_wave(Painter& painter, const FrameContext& frame, float top) const;
  void draw_announcements(Painter& painter, const FrameContext& frame, float top) const;

  std::optional<double> ended_at_;
  int wave_ = 0;
  double wave_at_ = -long_ago;
  Downfall downfall_;
  std::deque<Announced> announced_;  // oldest first
};

// Reddens the edges of the stage for a moment after a hit.
void draw_wound(Painter& painter, const FrameContext& frame);

}  // namespace fracas::view
