#include "client/screens/replay/clip_page.hpp"

#include "client/screens/gui/panels.hpp"
#include "client/screens/replay/replay_files.hpp"
#include "shared/base/clock_text.hpp"

namespace fracas::screens {
namespace {

// Returns whether one was pressed.
bool draw_save_buttons(const Clip& clip, Exports& exports) {
  const float width = share_of_line(3);
  const bool video = button("Video", {.width = width, .emphasis = Emphasis::primary});
  ImGui::SameLine();
  const bool gif = button("GIF", {.width = width});
  ImGui::SameLine();
  const bool log = button("Log", {.width = width});
  if (video) exports.add("the video", video_job(clip, ".mp4"));
  if (gif) exports.add("the GIF", video_job(clip, ".gif"));
  if (log) exports.add("the log", excerpt_job(clip));
  return video || gif || log;
}

// For a gamepad, which can't reach the viewer's own.
void draw_mark_buttons(ClipMarks& marks, Tick shown) {
  const ButtonLook look{.width = share_of_line(3), .text_size = TextSize::small};
  if (button("Start here", look)) marks.mark_start(shown);
  ImGui::SameLine();
  if (button("End here", look)) marks.mark_end(shown);
  ImGui::SameLine();
  if (button("Clear the marks", look)) marks.clear();
}

}  // namespace

std::string range_text(TickRange ticks) {
  return fmt::format("{} to {}", clock_text(ticks.first - Tick{}), clock_text(ticks.last - Tick{}));
}

bool draw_clip_page(Clip clip, ClipMarks& marks, Tick shown, Exports& exports) {
  const Dialog dialog{"Save a clip", 620};
  clip.ticks = marks.ticks();
  paragraph(fmt::format("{}{}{}", marks.empty() ? "All of it, " : "", range_text(clip.ticks),
                        clip.follow.empty() ? "" : ", following " + clip.follow));
  const bool saves = draw_save_buttons(clip, exports);
  paragraph(fmt::format("A video or a GIF goes to {}, and a log among your replays.",
                        clips_folder().string()),
            small_print);
  draw_mark_buttons(marks, shown);
  const bool back = button("Back", {.width = share_of_line(3)});
  if (exports.is_busy() && !saves) {
    ImGui::SameLine();
    if (button("Stop saving")) exports.cancel();
  }
  return !saves && !back;
}

}  // namespace fracas::screens
