// Formations: one living member moves each tick, so the fewer are left, the faster they march.
#include <algorithm>

#include "shared/sim/systems/systems.hpp"

namespace fracas {
namespace {

std::int32_t number_in(const March& march, const Entity& member) {
  return static_cast<std::int32_t>(number_of(member.id) - number_of(march.first));
}

const Entity* next_to_move(std::span<const Entity> members, const March& march) {
  const auto found = std::ranges::find_if(members, [&](const Entity& member) {
    return in_play(member) && number_in(march, member) >= march.next_member;
  });
  return found == members.end() ? nullptr : &*found;
}

void march_one_member(Step& step, March& march) {
  const Formation& formation = step.pack[march.formation];
  const std::span<const Entity> members = members_of(step.world, step.pack, march);
  const Entity* next = next_to_move(members, march);
  // A sweep ends only now, because its last members may have been defeated before their turn.
  if (!next) {
    march.next_member = 0;
    ++march.sweeps_done;
    next = next_to_move(members, march);
  }
  if (!next) return;

  const std::int32_t reversals = march.sweeps_done / formation.sweeps;
  const bool drops = reversals > 0 && march.sweeps_done % formation.sweeps == 0;
  Entity& member = *find_entity(step.world, next->id);
  member.facing = reversals % 2 == 0 ? 1 : -1;
  member.position = within_world(
      member.position + Vec{formation.stride * member.facing, drops ? formation.drop : Fixed{}});
  ++member.strides;
  march.next_member = number_in(march, member) + 1;
}

// Numbers rise from the bottom row, so the first living member of a column is its lowest.
std::vector<const Entity*> front_rank(const Step& step, const March& march) {
  const std::int32_t columns = step.pack[march.formation].columns;
  std::vector<const Entity*> lowest(static_cast<std::size_t>(columns));
  for (const Entity& member : members_of(step.world, step.pack, march)) {
    const Entity*& slot = lowest[static_cast<std::size_t>(number_in(march, member) % columns)];
    if (!slot && in_play(member)) slot = &member;
  }
  std::erase(lowest, nullptr);
  return lowest;
}

}  // namespace

void form_up(Step& step, FormationId id) {
  const Formation& formation = step.pack[id];
  const auto rows = static_cast<std::int32_t>(formation.rows.size());
  const auto size = formation.rows.size() * static_cast<std::size_t>(formation.columns);
  // All or none, since members are known by their run of ids.
  if (step.world.entities.size() + size > max_entities - max_players) return;
  step.world.marches.push_back({.formation = id,
                                .first = step.world.match.next_entity,
                                .next_shot_at = step.world.tick + formation.fire_interval});
  for (std::int32_t number = 0; number < rows * formation.columns; ++number) {
    const std::int32_t row = rows - 1 - number / formation.columns;
    const Vec place{formation.spacing * (number % formation.columns), formation.spacing * row};
    spawn(
        step, formation.rows[static_cast<std::size_t>(row)], formation.at + place,
        formation.member_name.empty() ? "" : formation.member_name + "-" + std::to_string(number));
  }
}

void march_formations(Step& step) {
  for (March& march : step.world.marches) march_one_member(step, march);
}

void fire_from_formations(Step& step) {
  for (March& march : step.world.marches) {
    const Formation& formation = step.pack[march.formation];
    if (formation.skill == SkillId::none || step.world.tick < march.next_shot_at) continue;
    march.next_shot_at = step.world.tick + formation.fire_interval;
    const std::vector<const Entity*> gunners = front_rank(step, march);
    if (gunners.empty()) continue;
    const Entity& gunner = *gunners[step.world.random.below(gunners.size())];
    step.uses.push_back({gunner, formation.skill, degrees(90)});
  }
}

}  // namespace fracas
