#include "client/screens/gui/panels.hpp"

#include <algorithm>

#include <imgui_internal.h>

#include "client/screens/gui/gui.hpp"
#include "shared/base/diagnostics.hpp"

namespace fracas::screens {
namespace {

void draw_panel_rim() {
  const ImVec2 corner = ImGui::GetWindowPos();
  const Rect area{corner,
                  {corner.x + ImGui::GetWindowWidth(), corner.y + ImGui::GetWindowHeight()}};
  ImGui::GetWindowDrawList()->PushClipRectFullScreen();
  outline(area.grown(dp(2)), palette::ink, 20);
  outline(area.grown(-dp(1)), theme::rim, 17);
  ImGui::GetWindowDrawList()->PopClipRect();
}

PanelLook notice_look(std::string_view words, float anchor, float offset) {
  return {.width = std::min(measure(words, TextSize::small).x / Gui::current().scale() + 40, 760.F),
          .anchor = {0.5F, anchor},
          .offset = {0, offset},
          .padding = {18, 10},
          .opacity = 0.88F,
          .takes_input = false};
}

}  // namespace

Panel::Panel(const char* name, const PanelLook& look) {
  const ImVec2 window = ImGui::GetIO().DisplaySize;
  const ImVec2 most{std::max(window.x - dp(24), 1.F), std::max(window.y - dp(24), 1.F)};
  ImGui::SetNextWindowPos(
      {window.x * look.anchor.x + dp(look.offset.x), window.y * look.anchor.y + dp(look.offset.y)},
      ImGuiCond_Always, look.anchor);
  ImGui::SetNextWindowSize({dp(look.width), dp(look.height)});
  ImGui::SetNextWindowSizeConstraints({1, 1}, most);
  ImGui::SetNextWindowBgAlpha(look.opacity);

  ImGuiWindowFlags flags = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                           ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoSavedSettings;
  if (look.height == 0) flags |= ImGuiWindowFlags_AlwaysAutoResize;
  if (!look.takes_input) flags |= ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoScrollbar;
  if (!look.takes_keys) flags |= ImGuiWindowFlags_NoNav;
  if (!look.takes_input || !look.takes_keys) flags |= ImGuiWindowFlags_NoFocusOnAppearing;
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, dp(look.padding.x, look.padding.y));
  ImGui::Begin(name, nullptr, flags);
  ImGui::PopStyleVar();

  if (look.opacity == 1) draw_panel_rim();
  if (!ImGui::IsWindowAppearing()) return;
  diagnostic(Severity::debug, {}, "showing [{}]", name);
  if (look.takes_input) Gui::current().note_new_panel();
}

Dialog::Dialog(const char* heading, float width, float height)
    : Panel(heading, {.width = width, .height = height}) {
  paragraph(heading, {TextSize::heading, palette::gold, Align::left, true});
}

ScrollBox::ScrollBox(const char* name, float keep_free, float width) {
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, dp(12, 10));
  ImGui::BeginChild(name, {dp(width), -std::max(dp(keep_free), 1.F)}, true,
                    ImGuiWindowFlags_NavFlattened);
  ImGui::PopStyleVar();
}

void dim_backdrop(float opacity) {
  ImGui::GetBackgroundDrawList()->AddRectFilled({0, 0}, ImGui::GetIO().DisplaySize,
                                                packed(faded(palette::ink, opacity)));
}

void notice(const char* name, std::string_view words, float from_bottom, sf::Color colour) {
  const Panel panel{name, notice_look(words, 1, -from_bottom)};
  paragraph(words, {TextSize::small, colour, Align::centre});
}

void top_notice(const char* name, std::string_view words, float from_top) {
  const Panel panel{name, notice_look(words, 0, from_top)};
  ImGui::BringWindowToDisplayFront(ImGui::GetCurrentWindow());
  paragraph(words, {TextSize::small, palette::paper, Align::centre});
}

}  // namespace fracas::screens
