// One recording as it plays. Neither class allocates or frees while it adds to a block.
#pragma once

#include "client/sound/block.hpp"
#include "client/sound/cue.hpp"
#include "client/sound/recording.hpp"

namespace fracas {

// A sound effect.
class Voice {
 public:
  Voice() = default;
  Voice(SharedRecording mono, const Cue& cue);

  void add_to(SoundBlock& block);
  void end() { place_ = length_; }
  [[nodiscard]] bool has_ended() const { return place_ >= length_; }
  // What would be missed if it were cut off now.
  [[nodiscard]] double worth() const;

 private:
  float level_here() const;

  SharedRecording recording_;
  double length_ = 0;  // these three in the recording's samples
  double place_ = 0;
  double step_ = 0;
  Stereo gain_;
  float inertia_ = 0;  // of a low-pass filter
  float level_ = 0;
};

inline constexpr float cross_fade_seconds = 1.2F;

// A track, which repeats. It starts by fading in.
class MusicLoop {
 public:
  MusicLoop() = default;
  // At the mixer's rate.
  explicit MusicLoop(SharedRecording stereo) : recording_(std::move(stereo)) {}

  void add_to(SoundBlock& block, float gain);
  void fade_out() { is_wanted_ = false; }
  [[nodiscard]] bool has_ended() const { return !recording_ || (!is_wanted_ && presence_ == 0); }

 private:
  SharedRecording recording_;
  std::size_t place_ = 0;
  bool is_wanted_ = true;
  float presence_ = 0;  // 0 to 1
  float gain_ = 0;
};

}  // namespace fracas
