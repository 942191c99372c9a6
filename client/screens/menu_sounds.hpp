// The sounds of all widgets. It watches ImGui, so a widget needs no call of its own.
#pragma once

#include "client/sound/mixer.hpp"
#include "shared/sim/random.hpp"

struct ImGuiContext;

namespace fracas::screens {

// It hears the end of each frame of the current ImGui context, and must outlive the last one.
class MenuSounds {
 public:
  explicit MenuSounds(Mixer& mixer);
  MenuSounds(const MenuSounds&) = delete;
  MenuSounds& operator=(const MenuSounds&) = delete;
  ~MenuSounds() = default;

 private:
  void hear(const ImGuiContext& gui);

  Mixer& mixer_;
  Random random_;
  unsigned hovered_ = 0;  // a widget's id
};

}  // namespace fracas::screens
