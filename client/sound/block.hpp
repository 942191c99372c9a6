// The stretch of sound that the mixer makes at one time. Gains change from block to block.
#pragma once

#include <array>
#include <cstddef>

namespace fracas {

inline constexpr int mixer_rate = 48'000;  // samples a second, on each side

// Full scale is from -1 to 1.
struct Stereo {
  float left = 0;
  float right = 0;
};

inline constexpr std::size_t block_length = 32;
inline constexpr float block_seconds = float{block_length} / mixer_rate;
using SoundBlock = std::array<Stereo, block_length>;

// The gain glides, since a step would click.
inline void amplify(SoundBlock& block, float first_gain, float last_gain) {
  const float step = (last_gain - first_gain) / block_length;
  for (float gain = first_gain; Stereo & sample : block) {
    gain += step;
    sample.left *= gain;
    sample.right *= gain;
  }
}

}  // namespace fracas
