// Damage, invincibility, knockback and defeat, whatever their cause.
#pragma once

#include "shared/sim/systems/step_state.hpp"

namespace fracas {

struct Blow {
  Party by;  // nobody, for a hazard of the map
  SkillId skill = SkillId::none;
  Hazard hazard = Hazard::none;
  std::int32_t damage = 0;
  Vec knockback;
};

// Whether the blow landed: invincibility and the end of the match turn it away.
bool harm(Step& step, Entity& target, const Blow& blow);

// The blow of a skill, dealt by a character or its projectile, knocking the target `toward`.
void strike(Step& step, Entity& target, const Entity& attacker, SkillId skill, Vec toward);

// Nothing protects from this.
void defeat(Step& step, Entity& target, const Blow& blow);

void knock(const Step& step, Entity& body, Vec knockback);

// The character behind an attacker: itself, or who fired it.
[[nodiscard]] Party party_behind(const World& world, const Entity& attacker);

}  // namespace fracas
