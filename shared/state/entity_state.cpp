#include "shared/state/entity_state.hpp"

#include <algorithm>

#include "shared/base/overloaded.hpp"

namespace fracas {

bool PackSize::has(const EntityState& state) const {
  bool all = true;
  for_each_field(state, [&](const char* /*name*/, auto field, auto /*coding*/) {
    if constexpr (requires { this->has(field); }) all = all && has(field);
  });
  return all;
}

EntityState drawable(EntityState state, const Pack& pack) {
  const Overloaded limit{[](Fixed& length) { length = std::clamp(length, -farthest, farthest); },
                         [](Angle& angle) { angle = wrapped(angle); },
                         [](Tick& tick) { tick = std::clamp(tick, Tick{}, never); },
                         [](auto& /*other*/) {}};
  for_each_field(state, [&](const char* /*name*/, auto& field, auto /*coding*/) { limit(field); });
  state.hp = std::clamp(state.hp, 0, pack[state.kind].hp);
  return state;
}

}  // namespace fracas
