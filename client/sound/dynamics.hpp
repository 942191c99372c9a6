// What keeps a duel and a crowd about equally loud, and both from clipping.
#pragma once

#include "client/sound/block.hpp"

namespace fracas {

// Leaves quiet sound as it is, and turns loud sound down so that its RMS level nears `ceiling`.
class Compressor {
 public:
  // It judges by about the last `seconds`.
  Compressor(float ceiling, float seconds) : ceiling_(ceiling), seconds_(seconds) {}

  void process(SoundBlock& block);

 private:
  float ceiling_;
  float seconds_;
  float power_ = 0;
  float gain_ = 1;
};

// 2 dB below full scale, for the peaks between samples and those that a video's codec adds.
inline constexpr float highest_peak = 0.79F;

// No sample passes `highest_peak`. It delays sound by a block, to turn down before a peak comes.
class Limiter {
 public:
  void process(SoundBlock& block);

 private:
  SoundBlock delayed_{};
  float gain_ = 1;  // low enough for that block
};

}  // namespace fracas
