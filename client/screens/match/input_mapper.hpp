// From the player's presses to their character's controls, in whichever mode.
#pragma once

#include <cstdint>

#include "client/link/controls.hpp"
#include "client/screens/input/held_actions.hpp"
#include "client/screens/store/settings.hpp"
#include "client/view/viewer.hpp"

namespace fracas::screens {

class InputMapper {
 public:
  // Where the player walks, Up may jump too; where nobody jumps, the jump key attacks.
  void press(Control control, const Settings& settings, const Pack& pack);
  void release(Control control) { held_.release(control); }
  void release_all() { held_.release_all(); }

  // The caller adds the aim if `aims`. Without one, the hook is cast upward and ahead.
  [[nodiscard]] Controls steer(Instant now, const Pack& pack, const Scene& scene);

  const HeldActions& held() const { return held_; }
  SkillId weapon() const { return weapon_; }
  [[nodiscard]] bool aims(const Pack& pack) const;

 private:
  void follow_skills(const Pack& pack, std::uint32_t skills);
  void switch_weapon();

  HeldActions held_;
  SkillId weapon_ = SkillId::none;
  std::uint32_t weapons_ = 0;  // a bit for each
};

[[nodiscard]] KeyNames key_names(const Layout& layout);

}  // namespace fracas::screens
