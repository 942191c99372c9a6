#include "client/screens/replay/timeline.hpp"

#include <algorithm>
#include <utility>

#include "client/screens/gui/widgets.hpp"

namespace fracas::screens {

void Timeline::place_marks(const Overview& overview, const Playhead& playhead, PlayerId followed) {
  const auto place_of = [&](Tick tick) {
    return static_cast<std::size_t>(std::clamp(playhead.share_at(tick.number), 0.F, 1.F) *
                                    (places - 1));
  };
  for (const Highlight& highlight : overview.highlights) {
    highlighted_.at(place_of(highlight.ticks.last)) = true;
  }
  marks_ = {};
  for (const Overview::DefeatMark& defeat : overview.defeats) {
    Mark& mark = marks_.at(place_of(defeat.tick));
    mark = std::max(mark, Mark::others);
    if (followed == PlayerId::none) continue;
    if (defeat.fallen == followed) mark = std::max(mark, Mark::suffered);
    if (defeat.by == followed) mark = Mark::dealt;
  }
}

bool Timeline::draw(const Overview& overview, const ClipMarks& clip, Playhead& playhead,
                    PlayerId followed) {
  if (std::exchange(marked_for_, followed) != followed) place_marks(overview, playhead, followed);
  const Hotspot bar = hotspot("Timeline", 0, 30);
  const Rect track = bar.area.strip(0.008F, 0.992F).band(0.36F, 0.64F);
  if (bar.held) playhead.go_to_share((ImGui::GetIO().MousePos.x - track.min.x) / track.width());

  const float played = playhead.share_at(playhead.tick());
  if (!clip.empty()) {
    const Rect marked = track.strip(playhead.share_at(clip.ticks().first.number),
                                    playhead.share_at(clip.ticks().last.number));
    const Rect band{{marked.min.x - dp(2), bar.area.min.y}, {marked.max.x + dp(2), bar.area.max.y}};
    fill(band, faded(palette::paper, 0.25F), 4);
  }
  fill(track, theme::raised, 4);
  fill(track.strip(0, played), palette::gold, 4);
  for (std::size_t place = 0; place < marks_.size(); ++place) {
    const Mark mark = marks_.at(place);
    const float share = static_cast<float>(place) / static_cast<float>(marks_.size() - 1);
    const float x = track.min.x + track.width() * share;
    const Rect column{{x - dp(1), bar.area.min.y}, {x + dp(2), bar.area.max.y}};
    // They differ in place as well as in colour.
    if (mark == Mark::others) fill(column.band(0.12F, 0.32F), palette::muted, 1);
    if (mark == Mark::dealt) fill(column.band(0, 0.34F), palette::heal, 1);
    if (mark == Mark::suffered) fill(column.band(0.66F, 1), palette::harm, 1);
    if (highlighted_.at(place)) {
      ImGui::GetWindowDrawList()->AddNgonFilled(column.centre(), dp(8), packed(palette::ink), 4);
      ImGui::GetWindowDrawList()->AddNgonFilled(column.centre(), dp(6), packed(palette::paper), 4);
    }
  }
  ImGui::GetWindowDrawList()->AddCircleFilled(track.strip(played, played).centre(),
                                              dp(bar.lit || bar.held ? 10 : 8),
                                              packed(palette::paper));
  return bar.held;
}

}  // namespace fracas::screens
