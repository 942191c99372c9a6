// How far each level of bot falls short of perfect play, in the ways that people do.
#pragma once

#include "server/bots/bots.hpp"

namespace fracas::bots {

struct LevelTuning {
  Ticks think_every;
  Ticks reaction;     // before a new foe is fired at, or a new projectile dodged
  Ticks hesitation;   // at most, before setting out for something new
  Ticks fire_pause;   // at most, on top of the cooldown
  Angle aim_error;    // at most
  int lead_percent;   // of a target's motion that the aim allows for
  int alert_percent;  // of the dangers that are noticed at all
  int ideas;          // manoeuvres imagined when the present one won't do
  int swings;         // on the hook, imagined in a second of a long way
};

constexpr LevelTuning tuning_of(BotLevel level) {
  constexpr LevelTuning easy{Ticks{14}, Ticks{36}, Ticks{70}, Ticks{50}, degrees(20), 20, 35, 8, 0};
  constexpr LevelTuning normal{Ticks{10}, Ticks{22}, Ticks{24}, Ticks{22}, degrees(10),
                               60,        65,        10,        2};
  constexpr LevelTuning hard{Ticks{6}, Ticks{12}, Ticks{0}, Ticks{4}, degrees(4), 90, 95, 14, 50};
  if (level == BotLevel::easy) return easy;
  return level == BotLevel::normal ? normal : hard;
}

}  // namespace fracas::bots
