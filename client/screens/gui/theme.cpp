#include "client/screens/gui/theme.hpp"

#include <initializer_list>

namespace fracas::screens {

ImGuiStyle game_style(float scale) {
  ImGuiStyle style;
  style.WindowRounding = 18;
  style.WindowBorderSize = 0;
  style.WindowMinSize = {4, 4};
  style.ChildRounding = 12;
  style.ChildBorderSize = 1;  // unseen; without one, ImGui leaves out the padding
  style.FramePadding = {14, 10};
  style.FrameRounding = 10;
  style.ItemSpacing = {10, 10};
  style.ScrollbarSize = 14;
  style.ScrollbarRounding = 7;
  style.GrabMinSize = 28;
  style.ScaleAllSizes(scale);

  const auto paint = [&](sf::Color colour, std::initializer_list<ImGuiCol> parts) {
    for (const ImGuiCol part : parts) style.Colors[part] = ImColor{packed(colour)};
  };
  paint(theme::sheet, {ImGuiCol_WindowBg});
  paint(theme::well, {ImGuiCol_ChildBg, ImGuiCol_FrameBg});
  paint(theme::raised, {ImGuiCol_ScrollbarGrab});
  paint(theme::rim, {ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive});
  // Each widget draws its own focus.
  paint(sf::Color::Transparent, {ImGuiCol_ScrollbarBg, ImGuiCol_NavHighlight, ImGuiCol_Border});
  // All text is our own.
  paint(sf::Color::Transparent, {ImGuiCol_Text, ImGuiCol_TextSelectedBg});
  return style;
}

}  // namespace fracas::screens
