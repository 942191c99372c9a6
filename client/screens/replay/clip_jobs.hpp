// The ways to save a part of a match. None replaces a file.
#pragma once

#include <filesystem>
#include <string>

#include "client/screens/replay/exports.hpp"
#include "shared/base/ids.hpp"

namespace fracas::screens {

struct Clip {
  std::filesystem::path log;
  TickRange ticks;
  std::string follow;  // a player's name, or none
};

// `extension` is ".mp4" or another of a video's.
[[nodiscard]] Exports::Job video_job(Clip clip, std::string extension);
// Among the replays.
[[nodiscard]] Exports::Job excerpt_job(Clip clip);
// As both of those, from the bytes of a whole log. That player's highlights go before the others'.
[[nodiscard]] Exports::Job best_moment_job(std::string log_bytes, PlayerId player);

}  // namespace fracas::screens
