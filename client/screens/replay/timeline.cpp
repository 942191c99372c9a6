#include "client/screens/replay/timeline.hpp"

#include <algorithm>
#include <utility>

#include "client/screens/gui/widgets.hpp"

namespace fracas::screens {

void Timeline::place_marks(const Playback& playback, const Playhead& playhead, PlayerId followed) {
  marks_ = {};
  for (const Playback::DefeatMark& defeat : playback.defeats()) {
    const float share = std::clamp(playhead.share_at(defeat.tick.number), 0.F, 1.F);
    Mark& mark = marks_.at(static_cast<std::size_t>(share * static_cast<float>(marks_.size() - 1)));
    mark = std::max(mark, Mark::others);
    if (followed == PlayerId::none) continue;
    if (defeat.fallen == followed) mark = std::max(mark, Mark::suffered);
    if (defeat.by == followed) mark = Mark::dealt;
  }
}

bool Timeline::draw(const Playback& playback, Playhead& playhead, PlayerId followed) {
  if (std::exchange(marked_for_, followed) != followed) place_marks(playback, playhead, followed);
  const Hotspot bar = hotspot("Timeline", 0, 30);
  const Rect track = bar.area.strip(0.008F, 0.992F).band(0.36F, 0.64F);
  if (bar.held) playhead.go_to_share((ImGui::GetIO().MousePos.x - track.min.x) / track.width());

  const float played = playhead.share_at(playhead.tick());
  fill(track, theme::raised, 4);
  fill(track.strip(0, played), palette::gold, 4);
  for (std::size_t place = 0; place < marks_.size(); ++place) {
    const Mark mark = marks_.at(place);
    if (mark == Mark::none) continue;
    const float share = static_cast<float>(place) / static_cast<float>(marks_.size() - 1);
    const float x = track.min.x + track.width() * share;
    const Rect column{{x - dp(1), bar.area.min.y}, {x + dp(2), bar.area.max.y}};
    // They differ in place as well as in colour.
    if (mark == Mark::others) fill(column.band(0.12F, 0.32F), palette::muted, 1);
    if (mark == Mark::dealt) fill(column.band(0, 0.34F), palette::heal, 1);
    if (mark == Mark::suffered) fill(column.band(0.66F, 1), palette::harm, 1);
  }
  ImGui::GetWindowDrawList()->AddCircleFilled(track.strip(played, played).centre(),
                                              dp(bar.lit || bar.held ? 10 : 8),
                                              packed(palette::paper));
  return bar.held;
}

}  // namespace fracas::screens
