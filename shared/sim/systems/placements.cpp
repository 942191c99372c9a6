// The entities that a map starts with, and their return.

#include "shared/sim/systems/systems.hpp"

namespace fracas {

void place(Step& step, std::size_t placement) {
  const auto& [kind, name, at, team] = step.map.placements[placement];
  if (step.pack[kind].role == Role::monster && !has_monsters(step.world.match)) return;
  if (Entity* entity = spawn(step, kind, at, name)) {
    entity->placement = static_cast<std::int32_t>(placement);
    entity->expires_at = never;
    entity->team = team;
  }
}

void return_placements(Step& step) {
  const auto is_due = [&](const RespawnTimer& timer) { return step.world.tick >= timer.at; };
  for (const RespawnTimer& timer : step.world.respawn_timers) {
    if (is_due(timer)) place(step, static_cast<std::size_t>(timer.placement));
  }
  std::erase_if(step.world.respawn_timers, is_due);
}

}  // namespace fracas
