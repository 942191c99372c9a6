// A beep for each second of the countdown, and a chord as play begins.
#pragma once

#include <algorithm>
#include <utility>

#include "client/sound/mixer.hpp"
#include "shared/wire/phase.hpp"

namespace fracas::screens {

class CountdownCue {
 public:
  // Many times a second. `seconds` are those that are left.
  void follow(Mixer& mixer, Phase phase, int seconds) {
    const int shown = phase == Phase::countdown ? std::max(seconds, 1) : 0;
    if (std::exchange(shown_, shown) == shown) return;
    if (phase == Phase::countdown) mixer.play(GameSound::count);
    if (phase == Phase::playing) mixer.play(GameSound::go);
  }

 private:
  int shown_ = 0;
};

}  // namespace fracas::screens
