#include "client/screens/menu_sounds.hpp"

#include <utility>

#include <imgui_internal.h>

namespace fracas::screens {

MenuSounds::MenuSounds(Mixer& mixer) : mixer_(mixer) {
  ImGuiContextHook hook;
  hook.Type = ImGuiContextHookType_EndFramePre;
  hook.UserData = this;
  hook.Callback = [](ImGuiContext* gui, ImGuiContextHook* self) {
    static_cast<MenuSounds*>(self->UserData)->hear(*gui);
  };
  ImGui::AddContextHook(ImGui::GetCurrentContext(), &hook);
}

void MenuSounds::hear(const ImGuiContext& gui) {
  const ImGuiID hovered = gui.HoveredIdDisabled ? 0 : gui.HoveredId;
  // A widget that appears under a resting pointer makes no sound.
  const bool pointer_moved = gui.IO.MouseDelta.x != 0 || gui.IO.MouseDelta.y != 0;
  const bool entered = std::exchange(hovered_, hovered) != hovered && hovered != 0 && pointer_moved;
  const bool is_pressed = gui.NavActivateId != 0 || (hovered != 0 && gui.IO.MouseClicked[0]);
  if (is_pressed) {
    mixer_.play(GameSound::press);
  } else if (entered || gui.NavJustMovedToId != 0) {
    mixer_.play(GameSound::move, 0.97F + static_cast<float>(random_.below(60)) / 1000);
  }
}

}  // namespace fracas::screens
