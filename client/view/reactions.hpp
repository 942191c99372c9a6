// Which effects, and how much shake, answer each thing that happens. It needs no display.
#pragma once

#include "client/view/effects.hpp"

namespace fracas::view {

// Starts the effects for the frame's outcomes and footfalls that are in sight. Returns how hard
// they jolt the camera.
[[nodiscard]] double react(const Frame& frame, Effects& effects, Random& random);

}  // namespace fracas::view
