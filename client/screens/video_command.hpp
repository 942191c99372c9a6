// `fracas LOG --video FILE`.
#pragma once

#include "client/video/render.hpp"

namespace fracas::screens {

// With --verbose, a line has this before the percentage that is done.
inline constexpr std::string_view video_progress_words = "the video is at ";

// It shows its progress on a terminal, and a signal stops it with no file left behind.
[[nodiscard]] Result<> run_video_command(const video::VideoRequest& request);

}  // namespace fracas::screens
