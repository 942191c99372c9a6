// The controls of a body. Players' events and monsters' minds work the same ones.
#pragma once

#include "shared/sim/systems/step_state.hpp"

namespace fracas {

void hold(const Step& step, Entity& body, const Move& move);

// How far from its start a shuttle is at a tick.
[[nodiscard]] Vec offset_at(const Shuttle& shuttle, Tick tick);

}  // namespace fracas
