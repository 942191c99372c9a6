// A part of a log as a video file. It goes frame by frame, so a slow machine only takes longer.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "client/video/video_format.hpp"
#include "shared/record/excerpt.hpp"

namespace fracas::video {

// A video that reaches the end of its match goes on for this long, with the result.
inline constexpr Ticks result_time = std::chrono::seconds{2};

struct VideoRequest {
  std::filesystem::path log;
  std::filesystem::path file;
  TickRange ticks{.last = never};  // what lies outside the log is left out
  std::string follow;              // a player's name; else whom the viewer would follow
  std::optional<FrameSize> size;
};

// Gives the ticks that it shows. It needs a display, but opens no window. Unless it succeeds, it
// leaves no file and changes none.
[[nodiscard]] Result<TickRange> render_video(const VideoRequest& request,
                                             const WorkProgress& goes_on);

}  // namespace fracas::video
