// WAV, Ogg and FLAC files, which may be a stranger's, decoded and mixed down to mono.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>
#include <vector>

#include "shared/base/result.hpp"

namespace fracas {

// Each costs time to decode, and counts against no other limit.
inline constexpr int max_sound_channels = 8;

struct MonoSound {
  std::uint32_t sample_rate = 0;
  std::vector<std::int16_t> samples;
};

// `file` is for the messages.
[[nodiscard]] Result<MonoSound> decode_samples(std::string_view bytes,
                                               const std::filesystem::path& file);

}  // namespace fracas
