#include "client/sound/mixer.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <utility>

namespace fracas {
namespace {

// These set the loudness, which docs/performance.md measures. Effects are turned well up, and then
// held down twice: each blow, so that it stays clear of the limiter, and a crowd as a whole.
constexpr float effects_gain = 8;
constexpr float blow_ceiling = 0.45F;
constexpr float blow_seconds = 0.01F;
constexpr float crowd_ceiling = 0.22F;
constexpr float crowd_seconds = 0.6F;
constexpr float music_gain = 2;

// Squared, since the ear hears ratios.
float gain_at(int percent) { return static_cast<float>(percent * percent) / (100 * 100); }

std::int16_t sample_of(float level) {
  return static_cast<std::int16_t>(std::lrint(level * 32'767));
}

}  // namespace

Mixer::Mixer() : of_blows_(blow_ceiling, blow_seconds), of_crowds_(crowd_ceiling, crowd_seconds) {}

void Mixer::set_volume(Volume volume) {
  const std::scoped_lock lock{mutex_};
  volume_ = volume;
}

void Mixer::play(const Pack& pack, const Cue& cue) { start({bank_.find(pack, cue.sample), cue}); }

void Mixer::play(GameSound sound, float pitch) {
  if (SharedRecording recording = bank_.find(sound))
    start({std::move(recording), {.pitch = pitch}});
}

void Mixer::start(Voice voice) {
  const std::scoped_lock lock{mutex_};
  Voice& least = *std::ranges::min_element(voices_, {}, &Voice::worth);
  if (least.worth() <= voice.worth()) std::swap(least, voice);
}

void Mixer::stop() {
  const std::scoped_lock lock{mutex_};
  for (Voice& voice : voices_) voice.end();
}

bool Mixer::is_sounding() const {
  const std::scoped_lock lock{mutex_};
  return !std::ranges::all_of(voices_, &Voice::has_ended);
}

void Mixer::play_music(SharedRecording track) {
  MusicLoop loop{std::move(track)};
  const std::scoped_lock lock{mutex_};
  std::swap(loop, music_);
  std::swap(loop, last_music_);
  last_music_.fade_out();
}

bool Mixer::is_cross_fading() const {
  const std::scoped_lock lock{mutex_};
  return !last_music_.has_ended();
}

void Mixer::mix(std::span<std::int16_t> samples) {
  assert(samples.size() % (2 * block_length) == 0);
  const std::scoped_lock lock{mutex_};
  for (auto out = samples.begin(); out != samples.end();) {
    for (const auto [left, right] : next_block()) {
      *out++ = sample_of(left);
      *out++ = sample_of(right);
    }
  }
}

SoundBlock Mixer::next_block() {
  SoundBlock block{};
  for (Voice& voice : voices_) voice.add_to(block);
  amplify(block, effects_gain, effects_gain);
  of_blows_.process(block);
  of_crowds_.process(block);
  for (MusicLoop* loop : {&music_, &last_music_})
    loop->add_to(block, music_gain * gain_at(volume_.music));
  const float gain = gain_at(volume_.all);
  amplify(block, std::exchange(gain_, gain), gain);
  limiter_.process(block);
  return block;
}

std::vector<std::int16_t> mix_for(Mixer& mixer, Ticks time) {
  constexpr std::size_t tick_length = mixer_rate / ticks_per_second;
  static_assert(tick_length % block_length == 0);
  std::vector<std::int16_t> samples(2 * tick_length * static_cast<std::size_t>(time.count()));
  mixer.mix(samples);
  return samples;
}

}  // namespace fracas
