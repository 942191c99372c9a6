// The entities that a map starts with, and their return.
#include <algorithm>

#include "shared/sim/systems/systems.hpp"

namespace fracas {

void place(Step& step, std::size_t placement) {
  const auto& [kind, name, at] = step.map.placements[placement];
  if (Entity* entity = spawn(step, kind, at, name)) {
    entity->placement = static_cast<std::int32_t>(placement);
    entity->expires_at = never;
  }
}

void return_placements(Step& step) {
  const auto is_due = [&](const Comeback& comeback) { return step.world.tick >= comeback.at; };
  for (const Comeback& comeback : step.world.comebacks) {
    if (is_due(comeback)) place(step, static_cast<std::size_t>(comeback.placement));
  }
  std::erase_if(step.world.comebacks, is_due);
}

}  // namespace fracas
