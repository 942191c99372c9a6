// Chooses the music, and brings it to the mixer.
#pragma once

#include <future>
#include <string_view>

#include "client/sound/mixer.hpp"

namespace fracas {

// One of `music_tracks`: that which the pack names, or else one that suits its rules. With no pack,
// the menu's.
[[nodiscard]] std::string_view track_for(const Pack* pack);

class Jukebox {
 public:
  explicit Jukebox(Mixer& mixer) : mixer_(mixer) {}

  // Many times a second. It never waits: a track is decoded on another thread, and then fades in.
  void follow(const Pack* pack);
  [[nodiscard]] std::string_view playing() const { return playing_; }

 private:
  Mixer& mixer_;
  std::string_view playing_;
  std::string_view next_;
  std::future<SharedRecording> decoding_;  // that one
};

}  // namespace fracas
