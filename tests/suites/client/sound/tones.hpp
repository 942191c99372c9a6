// Plain sounds to play, and what a test reads from a mix.
#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
#include <span>

#include "client/sound/mixer.hpp"
#include "proto/pack.pb.h"
#include "shared/base/compress.hpp"
#include "shared/pack/pack.hpp"

namespace fracas {

using Samples = std::vector<std::int16_t>;

// Its one sound is a sine of 1,000 Hz that lasts for a second.
inline Pack pack_with_tone(double peak) {
  constexpr int rate = 22'050;
  Samples samples(rate);
  for (int time = 0; std::int16_t& sample : samples) {
    sample =
        static_cast<std::int16_t>(peak * std::sin(2 * std::numbers::pi * 1000 * time++ / rate));
  }
  auto message = std::make_shared<proto::Pack>();
  proto::Sound& sound = *message->add_samples();
  sound.set_sample_rate(rate);
  sound.set_pcm(compress({reinterpret_cast<const char*>(samples.data()), 2 * samples.size()}, 1));
  return {.message = std::move(message)};
}

// Left and right.
inline std::array<int, 2> peaks_of(std::span<const std::int16_t> samples) {
  std::array<int, 2> peaks{};
  for (std::size_t i = 0; i < samples.size(); ++i) {
    peaks.at(i % 2) = std::max(peaks.at(i % 2), std::abs(samples[i]));
  }
  return peaks;
}

// From one sample of a side to its next. A click is a large one.
inline int largest_step_in(std::span<const std::int16_t> samples) {
  int largest = 0;
  for (std::size_t i = 2; i < samples.size(); ++i) {
    largest = std::max(largest, std::abs(samples[i] - samples[i - 2]));
  }
  return largest;
}

inline Samples samples_in(const std::string& bytes) {
  Samples samples(bytes.size() / 2);
  bytes.copy(reinterpret_cast<char*>(samples.data()), 2 * samples.size());
  return samples;
}

}  // namespace fracas
