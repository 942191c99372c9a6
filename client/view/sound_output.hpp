// Where the view's sounds go: to the audio device, or into a video.
#pragma once

#include <cstddef>

#include "shared/pack/pack.hpp"

namespace fracas {

// A further sound replaces the one that would be missed least, or is dropped.
inline constexpr std::size_t max_voices = 16;
// Leaves room for many voices to add up without clipping.
inline constexpr float sound_headroom = 0.6F;

// One sound to start now.
struct Cue {
  std::size_t sample = 0;  // its place among the pack's samples
  float loudness = 1;      // 0 to 1
  float pan = 0;           // -1 is left, 1 is right
  float pitch = 1;
};

class SoundOutput {
 public:
  SoundOutput() = default;
  SoundOutput(const SoundOutput&) = delete;
  SoundOutput& operator=(const SoundOutput&) = delete;
  virtual ~SoundOutput() = default;

  virtual void play(const Pack& pack, const Cue& cue) = 0;
  // A pack's sound may last for minutes.
  virtual void stop() = 0;
};

}  // namespace fracas
