// Decoded sound, and the game's own sound files.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

namespace fracas {

struct Recording {
  int rate = 0;                       // samples a second, of each channel
  std::vector<std::int16_t> samples;  // of a stereo one, left and right in turn
};

using SharedRecording = std::shared_ptr<const Recording>;

// Each gives null, with a warning, if the file is missing or damaged.
[[nodiscard]] SharedRecording read_game_sound(std::string_view name);  // mono
[[nodiscard]] SharedRecording read_track(std::string_view name);       // stereo

}  // namespace fracas
