// What the mixer is asked to play.
#pragma once

#include <cstddef>

namespace fracas {

// One of a pack's sounds, to start now.
struct Cue {
  std::size_t sample = 0;  // its place among the pack's samples
  float loudness = 1;      // 0 to 1
  float pan = 0;           // -1 is left, 1 is right
  float pitch = 1;
  float muffling = 0;  // 0 to 1
};

// The sounds that are the game's own, and the same in every pack.
enum class GameSound { move, press, back, count, go, streak };

}  // namespace fracas
