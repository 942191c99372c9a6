#include "client/screens/replay/playhead.hpp"

#include <algorithm>
#include <cmath>

namespace fracas::screens {

void Playhead::advance(Duration elapsed) {
  if (paused_) return;
  // A stall skips nothing, and neither does the wait before the pause ended.
  const double seconds = std::min(std::chrono::duration<double>(elapsed).count(), 0.25);
  go_to(tick_ + seconds * ticks_per_second * speed());
  paused_ = tick_ == last_;
}

void Playhead::play_or_pause() {
  if (paused_ && tick_ == last_) tick_ = first_;
  paused_ = !paused_;
  if (paused_) tick_ = std::floor(tick_);
}

void Playhead::step(int direction) {
  paused_ = true;
  go_to(direction > 0 ? std::floor(tick_) + 1 : std::ceil(tick_) - 1);
}

void Playhead::go_to(double tick) {
  tick_ = std::clamp(paused_ ? std::round(tick) : tick, first_, last_);
}

void Playhead::change_speed(int step) {
  if (step < 0 && speed_ > 0) --speed_;
  if (step > 0 && speed_ + 1 < speeds.size()) ++speed_;
}

float Playhead::share_at(double tick) const {
  return static_cast<float>((tick - first_) / std::max(last_ - first_, 1.));
}

}  // namespace fracas::screens
