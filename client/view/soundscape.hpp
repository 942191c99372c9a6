// Which sounds a frame starts, and where each sits between the speakers.
#pragma once

#include <vector>

#include "client/sound/mixer.hpp"
#include "client/view/frame_context.hpp"

namespace fracas::view {

inline constexpr std::size_t max_cues_per_frame = 4;

// A sound that may come from somewhere in the world.
struct Noise {
  SampleId sample;
  std::optional<Point> at;
  float loudness = 1;
};

// The loudest first, and each sample once: in a crowd, more would only be noise.
[[nodiscard]] std::vector<Cue> cues_for(const FrameContext& frame, Random& random);

// Whether the match ended well for that player. For a spectator, any end but a loss does.
[[nodiscard]] bool is_good_news(const Outcome& end, PlayerId player, Team team);

}  // namespace fracas::view
