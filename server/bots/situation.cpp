#include "server/bots/situation.hpp"

#include <cmath>

namespace fracas::bots {

Fixed length_of(Vec vector) {
  const double length = std::sqrt(static_cast<double>(squared(vector)));
  return {static_cast<std::int32_t>(std::min<double>(length, farthest.units))};
}

Fixed Situation::distance_to(Vec point) const { return length_of(point - self.position); }

bool Situation::sees(Vec point) const {
  return !first_wall(terrain(), circle(self.position, pixels(2)), point - self.position);
}

bool Situation::can_fight(const Entity& other) const {
  return player.skills != 0 && in_play(other) && is_foe(pack, self, other) &&
         pack[other.kind].role != Role::obstacle && world.tick >= other.shielded_until;
}

bool Situation::wants(const Entity& item) const {
  const Kind& gift = pack[item.kind];
  return gift.role == Role::item &&
         (gift.score > 0 || (gift.heals > 0 && self.hp < kind().hp) ||
          (gift.grants != SkillId::none && !has_skill(player, gift.grants)));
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
