#include "client/video/mixer.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "proto/pack.pb.h"
#include "shared/pack/media.hpp"

namespace fracas::video {

double Mixer::Voice::worth() const {
  return std::hypot(left, right) * (1 - place / static_cast<double>(samples->size() + 1));
}

void Mixer::play(const Pack& pack, const Cue& cue) {
  const proto::Sound& sound = pack.message->samples(static_cast<int>(cue.sample));
  const auto [unpacked, is_new] = unpacked_.try_emplace(cue.sample);
  if (is_new) unpacked->second = unpack_sound(sound);
  // The power is the same wherever it sits between the speakers.
  const double angle = (cue.pan + 1) * std::numbers::pi / 4;
  const double gain = sound_headroom * cue.loudness;
  voices_.push_back({.samples = &unpacked->second,
                     .step = static_cast<double>(cue.pitch) * sound.sample_rate() / mixer_rate,
                     .left = gain * std::cos(angle),
                     .right = gain * std::sin(angle)});
  if (voices_.size() > max_voices) {
    voices_.erase(std::ranges::min_element(voices_, {}, &Voice::worth));
  }
}

std::vector<std::int16_t> Mixer::mix(Ticks time) {
  const auto has_ended = [](const Voice& voice) {
    return voice.place + 1 >= static_cast<double>(voice.samples->size());
  };
  std::vector<double> sums(static_cast<std::size_t>(time.count()) * 2 * mixer_rate /
                           ticks_per_second);
  for (Voice& voice : voices_) {
    for (std::size_t i = 0; i < sums.size() && !has_ended(voice); i += 2) {
      const auto whole = static_cast<std::size_t>(voice.place);
      const double level = std::lerp((*voice.samples)[whole], (*voice.samples)[whole + 1],
                                     voice.place - std::floor(voice.place));
      sums[i] += level * voice.left;
      sums[i + 1] += level * voice.right;
      voice.place += voice.step;
    }
  }
  std::erase_if(voices_, has_ended);

  std::vector<std::int16_t> mixed(sums.size());
  std::ranges::transform(sums, mixed.begin(), [](double sum) {
    constexpr double loudest = std::numeric_limits<std::int16_t>::max();
    return static_cast<std::int16_t>(std::clamp(sum, -loudest, loudest));
  });
  return mixed;
}

}  // namespace fracas::video
