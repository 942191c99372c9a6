// Monsters decide which way to hold, and when to attack.
#include "shared/sim/systems/movement.hpp"
#include "shared/sim/systems/slide.hpp"
#include "shared/sim/systems/systems.hpp"

namespace fracas {
namespace {

// Looking around is the costly part, so monsters take turns at it.
constexpr std::uint32_t ticks_between_looks = 6;
constexpr int looks_between_turns = 10;  // on average, for one that roams
// Nearer than this along an axis counts as there, or a chaser would tremble around its prey.
constexpr Fixed near_enough = pixels(8);

const Entity* nearest_prey(const Step& step, const Entity& monster, Fixed sight) {
  const Entity* prey = nullptr;
  std::int64_t nearest = squared(sight);
  for_each_near(step, Role::player, box_around(monster.position, {sight, sight}),
                [&](const Entity& other, std::size_t) {
                  const std::int64_t distance = squared(other.position - monster.position);
                  if (distance < nearest) {
                    nearest = distance;
                    prey = &other;
                  }
                });
  return prey;
}

bool faces_wall(const Step& step, const Entity& monster) {
  const Box box = hitbox_of(step.pack, monster).bounds();
  const Motion& motion = step.pack[monster.kind].motion;
  const auto* fly = std::get_if<Fly>(&motion);
  const Fixed probe =
      std::holds_alternative<GridStep>(motion) ? step.map.terrain.cell_size().x : hair;
  const Barriers barriers = fly && fly->through_walls ? Barriers::edge_only : Barriers::walls;
  return magnitude(slide_sideways(step, box, probe * monster.facing, barriers)) < probe;
}

bool faces_ledge(const Step& step, const Entity& monster) {
  const Box box = hitbox_of(step.pack, monster).bounds();
  return monster.grounded && !is_supported(step, box + Vec{box.width() * monster.facing, {}});
}

Move patrol(const Step& step, const Entity& monster) {
  const bool turns = faces_wall(step, monster) || faces_ledge(step, monster);
  return {{turns ? -monster.facing : monster.facing, 0}};
}

Move roam(Step& step, const Entity& monster, bool walks) {
  Random& random = step.world.random;
  if (random.below(looks_between_turns) != 0) return {monster.held};
  const std::int32_t x = random.below(3) - 1;
  return {{x, walks ? 0 : random.below(3) - 1}};
}

Move chase(const Step& step, const Entity& monster, const Entity& prey) {
  const auto way = [](Fixed gap) { return magnitude(gap) < near_enough ? 0 : sign_of(gap); };
  const Vec gap = prey.position - monster.position;
  const Direction direction{way(gap.x), way(gap.y)};
  const bool climbs = direction.y < 0 || (direction.x != 0 && faces_wall(step, monster));
  return {direction, monster.rising || (monster.grounded && !monster.jump_held && climbs)};
}

void look_around(Step& step, Entity& monster, const Kind& kind) {
  const bool armed = !kind.weapons.empty() && step.world.tick >= monster.next_attack_at;
  const Entity* prey =
      armed || kind.mind == Mind::chase ? nearest_prey(step, monster, kind.sight) : nullptr;
  if (kind.mind == Mind::chase && prey) {
    hold(step, monster, chase(step, monster, *prey));
  } else if (kind.mind == Mind::chase || kind.mind == Mind::roam) {
    hold(step, monster, roam(step, monster, std::holds_alternative<Walk>(kind.motion)));
  }
  if (armed && prey) {
    monster.aim = angle_of(prey->position - monster.position);
    monster.next_attack_at = step.world.tick + step.pack[kind.weapons.front()].cooldown;
    step.uses.push_back({monster, kind.weapons.front(), monster.aim});
  }
}

}  // namespace

void steer_monsters(Step& step) {
  const auto now = static_cast<std::uint32_t>(step.world.tick.number);
  for (Entity& monster : step.world.entities) {
    const Kind& kind = step.pack[monster.kind];
    if (kind.role != Role::monster || !in_play(monster)) continue;
    if (kind.mind == Mind::patrol) hold(step, monster, patrol(step, monster));
    if ((now + number_of(monster.id)) % ticks_between_looks == 0) look_around(step, monster, kind);
  }
}

}  // namespace fracas
