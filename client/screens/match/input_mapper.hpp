// From the player's presses to their character's controls, in whichever mode.
#pragma once

#include <cstdint>
#include <span>

#include "client/link/controls.hpp"
#include "client/screens/input/held_actions.hpp"
#include "client/screens/store/settings.hpp"
#include "client/view/viewer.hpp"
#include "shared/wire/phase.hpp"

namespace fracas::screens {

// What a press was meant for.
struct Occasion {
  std::uint32_t match = 0;
  Phase phase = Phase::waiting;
  bool widgets = false;  // they have the keys

  bool operator==(const Occasion&) const = default;
};

class InputMapper {
 public:
  // Where the player walks, Up may jump too; where nobody jumps, the jump key attacks.
  void press(Control control, const Settings& settings, const Pack& pack);
  void release(Control control) { held_.release(control); }
  // A deed ends with its occasion, and takes a new press. A direction among `held` goes on.
  void follow(Occasion occasion, std::span<const Control> held, const Bindings& bindings);

  // The caller adds the aim if `aims`. Without one, the hook is cast upward and ahead.
  [[nodiscard]] Controls steer(Instant now, const Pack& pack, const Scene& scene);

  const HeldActions& held() const { return held_; }
  SkillId weapon() const { return weapon_; }
  [[nodiscard]] bool aims(const Pack& pack) const;
  // With those of the weapons, where there is a choice.
  [[nodiscard]] KeyNames key_names(const Layout& layout) const;

 private:
  void follow_skills(const Pack& pack, std::uint32_t skills);
  void switch_weapon();
  void choose_weapon(Action action);
  [[nodiscard]] SkillId weapon_at(std::size_t place) const;

  HeldActions held_;
  SkillId weapon_ = SkillId::none;
  std::uint32_t weapons_ = 0;  // a bit for each
  // Those that can be had in this pack. A weapon keeps its number whichever others the player has.
  std::uint32_t numbered_ = 0;
  std::optional<Occasion> occasion_;
};

[[nodiscard]] KeyNames key_names(const Layout& layout);

}  // namespace fracas::screens
