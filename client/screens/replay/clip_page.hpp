// The viewer's dialog that saves the marked part.
#pragma once

#include "client/screens/replay/clip_jobs.hpp"
#include "client/screens/replay/clip_marks.hpp"

namespace fracas::screens {

// Such as "0:12 to 0:20".
[[nodiscard]] std::string range_text(TickRange ticks);

// The marks give `clip` its ticks. Returns whether the page stays.
bool draw_clip_page(Clip clip, ClipMarks& marks, Tick shown, Exports& exports);

}  // namespace fracas::screens
