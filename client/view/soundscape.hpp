// Which sounds a frame starts, and where each sits between the speakers.
#pragma once

#include <vector>

#include "client/view/frame.hpp"
#include "client/view/speaker.hpp"

namespace fracas::view {

inline constexpr std::size_t max_cues_per_frame = 4;

// The loudest first, and each sample once: in a crowd, more would only be noise.
[[nodiscard]] std::vector<Cue> cues_for(const Frame& frame, Random& random);

// Whether the match ended well for that player. For a spectator, any end but a loss does.
[[nodiscard]] bool is_good_news(const Outcome& end, PlayerId player, Team team);

}  // namespace fracas::view
