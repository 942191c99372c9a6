#include "server/bots/situation.hpp"

namespace fracas::bots {

Fixed Situation::distance_to(Vec point) const { return length_of(point - self.position); }

bool Situation::sees(Vec point) const {
  return !first_wall(map(), world.match, circle(self.position, pixels(2)), point - self.position);
}

bool Situation::can_fight(const Entity& other) const {
  const std::uint32_t no_weapon = kind().hook == SkillId::none ? 0 : skill_bit(kind().hook);
  return (player.skills & ~no_weapon) != 0 && in_play(other) && is_foe(pack, self, other) &&
         pack[other.kind].role != Role::obstacle && world.tick >= other.shielded_until;
}

bool Situation::wants(const Entity& item) const {
  const Kind& gift = pack[item.kind];
  return gift.role == Role::item &&
         (gift.score > 0 || gift.effect || (gift.heals > 0 && self.hp < kind().hp) ||
          (gift.grants != SkillId::none && !has_skill(player, gift.grants)));
}

bool Situation::needs(const Entity& item) const {
  const Kind& gift = pack[item.kind];
  return gift.grants != SkillId::none || gift.effect ||
         (gift.heals > 0 && self.hp * 2 <= kind().hp);
}

Vec Situation::drift_of(const Entity& other) const {
  for (const March& march : world.marches) {
    const std::span<const Entity> members = members_of(world, pack, march);
    if (members.empty() || other.id < members.front().id || other.id > members.back().id) continue;
    return {scaled(pack[march.formation].stride, other.facing, std::ssize(members)), {}};
  }
  return other.velocity;
}

}  // namespace fracas::bots
