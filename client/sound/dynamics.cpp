#include "client/sound/dynamics.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace fracas {
namespace {

constexpr float limiter_release_seconds = 0.08F;
// Keeps a decaying number from becoming subnormal, which is slow.
constexpr float faintest_power = 1e-12F;

float power_of(const SoundBlock& block) {
  float sum = 0;
  for (const auto [left, right] : block) sum += left * left + right * right;
  return sum / (2 * block_length);
}

float highest_gain_for(const SoundBlock& block) {
  float peak = highest_peak;
  for (const auto [left, right] : block) peak = std::max({peak, std::abs(left), std::abs(right)});
  return highest_peak / peak;
}

}  // namespace

void Compressor::process(SoundBlock& block) {
  power_ = std::lerp(power_, power_of(block) + faintest_power, block_seconds / seconds_);
  const float gain = 1 / std::sqrt(1 + power_ / (ceiling_ * ceiling_));
  amplify(block, std::exchange(gain_, gain), gain);
}

void Limiter::process(SoundBlock& block) {
  const float released = std::lerp(gain_, 1.F, block_seconds / limiter_release_seconds);
  const float gain = std::min({released, highest_gain_for(delayed_), highest_gain_for(block)});
  std::swap(block, delayed_);
  amplify(block, std::exchange(gain_, gain), gain);
}

}  // namespace fracas
