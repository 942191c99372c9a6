// The recordings of sound effects, each decoded when it is first wanted.
#pragma once

#include <map>

#include "client/sound/cue.hpp"
#include "client/sound/recording.hpp"
#include "shared/base/digest.hpp"

namespace fracas {

struct Pack;

class SoundBank {
 public:
  // It keeps those of one pack at a time.
  [[nodiscard]] SharedRecording find(const Pack& pack, std::size_t sample);
  // Null if its file is missing.
  [[nodiscard]] SharedRecording find(GameSound sound);

 private:
  Digest pack_{};
  std::map<std::size_t, SharedRecording> of_pack_;
  std::map<GameSound, SharedRecording> of_game_;
};

}  // namespace fracas
