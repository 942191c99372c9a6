// Mixes sound effects and music, for the audio device or for a video. It owns no clock or device.
#pragma once

#include <array>
#include <mutex>
#include <span>

#include "client/sound/dynamics.hpp"
#include "client/sound/sound_bank.hpp"
#include "client/sound/voice.hpp"
#include "shared/base/time.hpp"

namespace fracas {

// A further sound replaces the one that would be missed least, or is dropped.
inline constexpr std::size_t max_voices = 24;

// In percent. With these defaults a fight measures -18 LUFS.
struct Volume {
  int all = 70;
  int music = 70;  // of that

  bool operator==(const Volume&) const = default;
};

// One thread may call `mix` while another calls the rest. That other one does all decoding,
// allocating and freeing, and holds the lock for none of it.
class Mixer {
 public:
  Mixer();

  void set_volume(Volume volume);
  void play(const Pack& pack, const Cue& cue);
  void play(GameSound sound, float pitch = 1);
  // Ends the sound effects, of which a pack's may last for minutes.
  void stop();
  [[nodiscard]] bool is_sounding() const;  // with an effect

  // Cross-fades to that track, or to silence if it is null. It cuts off one that is still fading.
  void play_music(SharedRecording track);
  [[nodiscard]] bool is_cross_fading() const;

  // Fills it with the next sound, left and right in turn. It holds a whole number of blocks.
  void mix(std::span<std::int16_t> samples);

 private:
  void start(Voice voice);
  SoundBlock next_block();

  SoundBank bank_;
  mutable std::mutex mutex_;  // for all below
  std::array<Voice, max_voices> voices_;
  MusicLoop music_;
  MusicLoop last_music_;
  Volume volume_;
  float gain_ = 0;
  Compressor of_blows_;
  Compressor of_crowds_;
  Limiter limiter_;
};

// The next sound of that time, for what goes by ticks and not by a device.
[[nodiscard]] std::vector<std::int16_t> mix_for(Mixer& mixer, Ticks time);

}  // namespace fracas
