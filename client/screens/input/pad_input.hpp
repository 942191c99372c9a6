// One button of a gamepad, or one direction of an axis, as it moves between rest and pressed.
#pragma once

#include <cmath>

namespace fracas::screens {

// It counts only once it has been seen at rest. Some keyboards and lamps pose as gamepads whose
// axes stand at full tilt, and those never do.
class PadInput {
 public:
  // Shares of the whole way. The gap keeps a stick at the threshold from chattering.
  static constexpr float to_press = 0.45F;
  static constexpr float to_release = 0.3F;

  void move_to(float position) {
    position_ = position;
    counts_ = counts_ || std::abs(position) < to_release;
    down_ = counts_ && position > (down_ ? to_release : to_press);
  }

  // It is let go, and must come to rest before it counts again.
  void let_go() {
    counts_ = false;
    move_to(position_);
  }

  bool is_down() const { return down_; }
  float position() const { return counts_ ? position_ : 0; }

 private:
  float position_ = 0;
  bool counts_ = false;
  bool down_ = false;
};

}  // namespace fracas::screens
