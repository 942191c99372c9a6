// The kinds of video file, and what ffmpeg is told for each.
#pragma once

#include <filesystem>
#include <string_view>

#include "shared/base/result.hpp"
#include "shared/base/time.hpp"

namespace fracas::video {

// In pixels.
struct FrameSize {
  unsigned width = 0;
  unsigned height = 0;
};

// A file is made in two passes. The first encodes the frames as they come. The second joins them
// with what is whole only at the end: the sound, or the colours of a GIF.
struct VideoFormat {
  std::string_view extension;
  FrameSize usual_size;
  Ticks frame_time{};
  bool has_sound = false;
  // ffmpeg's arguments, parted by spaces. FRAMES, EXTRA and RESULT stand for files.
  std::string_view first_pass;   // after the input
  std::string_view second_pass;  // all of them
};

// By its extension, in any letter case.
[[nodiscard]] Result<VideoFormat> format_of(const std::filesystem::path& file);

}  // namespace fracas::video
