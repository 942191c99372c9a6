#include "client/view/speaker.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <map>
#include <sstream>

#include <SFML/Audio/Listener.hpp>
#include <SFML/Audio/Sound.hpp>
#include <SFML/Audio/SoundBuffer.hpp>
#include <SFML/System/Err.hpp>
#include <fmt/core.h>

#include "proto/pack.pb.h"
#include "shared/pack/media.hpp"
#include "shared/platform/process.hpp"

namespace fracas {
namespace {

// In radians from straight ahead. OpenAL puts a sound from here in one speaker alone.
constexpr float widest_pan = 1.2F;

// What would be missed if the voice were cut off now.
float worth_of(const sf::Sound& voice) {
  if (voice.getStatus() != sf::Sound::Playing) return 0;
  return voice.getVolume() * (1 - voice.getPlayingOffset() / voice.getBuffer()->getDuration());
}

}  // namespace

struct Speaker::Device {
  Digest pack{};
  std::map<std::size_t, sf::SoundBuffer> buffers;  // of that pack's samples
  std::array<sf::Sound, max_voices> voices;

  const sf::SoundBuffer& buffer_of(const Pack& source, std::size_t sample) {
    if (source.digest != pack) buffers.clear();
    pack = source.digest;
    const auto [place, is_new] = buffers.try_emplace(sample);
    if (is_new) {
      const proto::Sound& sound = source.message->samples(static_cast<int>(sample));
      const std::vector<std::int16_t> pcm = unpack_sound(sound);
      place->second.loadFromSamples(pcm.data(), pcm.size(), 1, sound.sample_rate());
    }
    return place->second;
  }
};

Speaker::Speaker() {
  {
    // ALSA and OpenAL write a screenful when there is no device, and SFML tells of it in no other
    // way than by complaining too.
    const SilencedErrors silenced;
    std::ostringstream complaints;
    std::streambuf* usual = sf::err().rdbuf(complaints.rdbuf());
    device_ = std::make_unique<Device>();
    if (!complaints.str().empty()) device_.reset();
    sf::err().rdbuf(usual);
  }
  if (!device_) fmt::print(stderr, "There is no audio device, so the game is silent.\n");
  set_volume(1);
}

Speaker::~Speaker() = default;

bool Speaker::has_device() const { return device_ != nullptr; }

void Speaker::set_volume(float volume) {
  // Squared, since the ear hears ratios.
  if (device_) sf::Listener::setGlobalVolume(100 * sound_headroom * volume * volume);
}

void Speaker::play(const Pack& pack, const Cue& cue) {
  if (!device_) return;
  const sf::SoundBuffer& buffer = device_->buffer_of(pack, cue.sample);
  const float volume = 100 * cue.loudness;
  sf::Sound& voice = *std::ranges::min_element(device_->voices, {}, worth_of);
  if (worth_of(voice) > volume) return;
  voice.setBuffer(buffer);
  voice.setVolume(volume);
  voice.setPitch(cue.pitch);
  voice.setRelativeToListener(true);
  voice.setPosition(std::sin(cue.pan * widest_pan), 0, -std::cos(cue.pan * widest_pan));
  voice.play();
}

void Speaker::stop() {
  if (!device_) return;
  for (sf::Sound& voice : device_->voices) voice.stop();
}

bool Speaker::is_sounding() const {
  return device_ &&
         std::ranges::count(device_->voices, sf::Sound::Playing, &sf::Sound::getStatus) > 0;
}

}  // namespace fracas
