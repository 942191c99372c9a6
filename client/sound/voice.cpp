#include "client/sound/voice.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace fracas {
namespace {

constexpr float sample_scale = 1.F / 32'768;
constexpr float quarter_turn = std::numbers::pi_v<float> / 2;
// Halves the power at about 1,700 Hz.
constexpr float most_inertia = 0.8F;
// Keeps the filter's level from becoming subnormal, which is slow.
constexpr float faintest_level = 1e-9F;

}  // namespace

Voice::Voice(SharedRecording mono, const Cue& cue)
    : recording_(std::move(mono)),
      length_(static_cast<double>(recording_->samples.size())),
      step_(static_cast<double>(cue.pitch) * recording_->rate / mixer_rate),
      inertia_(cue.muffling * most_inertia) {
  // The power is the same wherever it sits between the speakers.
  const float angle = (cue.pan + 1) / 2 * quarter_turn;
  gain_ = {cue.loudness * std::cos(angle), cue.loudness * std::sin(angle)};
}

void Voice::add_to(SoundBlock& block) {
  for (Stereo& sample : block) {
    if (has_ended()) return;
    level_ = level_ * inertia_ + level_here() * (1 - inertia_) + faintest_level;
    sample.left += level_ * gain_.left;
    sample.right += level_ * gain_.right;
    place_ += step_;
  }
}

double Voice::worth() const {
  return has_ended() ? 0 : std::hypot(gain_.left, gain_.right) * (1 - place_ / length_);
}

// A Catmull-Rom spline. Straight lines between samples would add a hiss.
float Voice::level_here() const {
  const std::vector<std::int16_t>& samples = recording_->samples;
  const auto at = [&](std::size_t index) {
    return index < samples.size() ? static_cast<float>(samples[index]) * sample_scale : 0;
  };
  const auto whole = static_cast<std::size_t>(place_);
  const auto t = static_cast<float>(place_ - static_cast<double>(whole));
  const float a = whole > 0 ? at(whole - 1) : 0;
  const float b = at(whole);
  const float c = at(whole + 1);
  const float d = at(whole + 2);
  return b + t / 2 * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
}

void MusicLoop::add_to(SoundBlock& block, float gain) {
  if (has_ended()) return;
  const float change = (is_wanted_ ? block_seconds : -block_seconds) / cross_fade_seconds;
  presence_ = std::clamp(presence_ + change, 0.F, 1.F);
  // Two tracks that cross then keep the power of one.
  gain *= std::sin(presence_ * quarter_turn);

  const std::vector<std::int16_t>& samples = recording_->samples;
  SoundBlock own;
  for (Stereo& sample : own) {
    sample = {static_cast<float>(samples[place_]), static_cast<float>(samples[place_ + 1])};
    place_ = (place_ + 2) % samples.size();
  }
  amplify(own, std::exchange(gain_, gain) * sample_scale, gain * sample_scale);
  for (std::size_t i = 0; i < block_length; ++i) {
    block[i].left += own[i].left;
    block[i].right += own[i].right;
  }
}

}  // namespace fracas
