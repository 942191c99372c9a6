// How far a body gets through the terrain. Every cell on its way is looked at, so nothing tunnels.
#pragma once

#include "shared/sim/systems/step_state.hpp"

namespace fracas {

// What stops a body besides the map's edge.
enum class Barriers { edge_only, walls, walls_and_platforms };

[[nodiscard]] Fixed slide_sideways(const Step& step, Box body, Fixed distance, Barriers barriers);
[[nodiscard]] Fixed slide_upright(const Step& step, Box body, Fixed distance, Barriers barriers);

// Whether the terrain holds a body up.
[[nodiscard]] bool is_supported(const Step& step, Box body);

}  // namespace fracas
