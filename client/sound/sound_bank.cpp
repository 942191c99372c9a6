#include "client/sound/sound_bank.hpp"

#include <array>
#include <utility>

#include "proto/pack.pb.h"
#include "shared/pack/media.hpp"
#include "shared/pack/pack.hpp"

namespace fracas {

SharedRecording SoundBank::find(const Pack& pack, std::size_t sample) {
  if (std::exchange(pack_, pack.digest) != pack.digest) of_pack_.clear();
  SharedRecording& recording = of_pack_[sample];
  if (!recording) {
    const proto::Sound& sound = pack.message->samples(static_cast<int>(sample));
    recording = std::make_shared<Recording>(
        Recording{static_cast<int>(sound.sample_rate()), unpack_sound(sound)});
  }
  return recording;
}

SharedRecording SoundBank::find(GameSound sound) {
  constexpr std::array names{"move", "press", "back", "count", "go", "streak"};
  const auto [place, is_new] = of_game_.try_emplace(sound);
  if (is_new) place->second = read_game_sound(names.at(static_cast<std::size_t>(sound)));
  return place->second;
}

}  // namespace fracas
