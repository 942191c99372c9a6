// The moment of a log that shows, and how it moves.
#pragma once

#include <array>
#include <cstddef>

#include "shared/base/time.hpp"

namespace fracas::screens {

class Playhead {
 public:
  Playhead(Tick first, Tick last) : first_(first.number), last_(last.number), tick_(first_) {}

  // It pauses at the end.
  void advance(Duration elapsed);
  // From the end, it plays again from the start.
  void play_or_pause();
  void pause() { paused_ = true; }
  void play() { paused_ = false; }
  // Pauses on the next whole tick in that direction.
  void step(int direction);
  void go_to(double tick);
  void go_to_share(double share) { go_to(first_ + (last_ - first_) * share); }
  void change_speed(int step);

  double tick() const { return tick_; }
  Tick whole_tick() const { return {static_cast<std::int32_t>(tick_)}; }
  Tick last() const { return {static_cast<std::int32_t>(last_)}; }
  // From 0 to 1.
  [[nodiscard]] float share_at(double tick) const;
  bool paused() const { return paused_; }
  double speed() const { return speeds.at(speed_); }

 private:
  static constexpr std::array speeds{0.1, 0.25, 0.5, 1., 2., 4., 8., 16.};

  double first_;
  double last_;
  double tick_;
  std::size_t speed_ = 3;
  bool paused_ = false;
};

}  // namespace fracas::screens
