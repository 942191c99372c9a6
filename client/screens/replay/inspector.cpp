#include "client/screens/replay/inspector.hpp"

#include <algorithm>

#include "client/screens/gui/panels.hpp"

namespace fracas::screens {

bool draw_inspector(const Playback& playback, const EntityState& state, sf::Vector2f at,
                    float bar_height) {
  const std::vector<Playback::Field> fields = playback.fields_of(state.id);
  if (fields.empty()) return false;
  ImGui::GetBackgroundDrawList()->AddCircle({at.x, at.y}, dp(34), packed(palette::gold), 0, dp(3));

  const float room = ImGui::GetIO().DisplaySize.y / dp(100) * 100 - bar_height - 36;
  const Panel panel{"Entity",
                    {.width = 360,
                     .height = std::min(room, 480.F),
                     .anchor = {0, 1},
                     .offset = {12, -bar_height - 22},
                     .padding = {14, 12},
                     .opacity = 0.94F,
                     .takes_keys = false}};
  const std::string name = playback.name_of(state.id);
  write_in(blank(width_left() - 100, 30), name.empty() ? (*playback.pack())[state.kind].name : name,
           {.colour = palette::gold});
  ImGui::SameLine();
  const bool is_player = state.player != PlayerId::none;
  const bool follows =
      button("Follow", {.height = 30,
                        .emphasis = is_player ? Emphasis::plain : Emphasis::disabled,
                        .text_size = TextSize::small});
  const ScrollBox box{"Fields", 0};
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2{});
  for (const auto& [field, value] : fields) {
    const Rect row = blank(0, 19);
    write_in(row.strip(0, 0.56F), field, small_print);
    write_in(row.strip(0.57F, 1), value, {TextSize::small});
  }
  ImGui::PopStyleVar();
  return follows;
}

}  // namespace fracas::screens
