// The check of a world that came from outside: from a keyframe, or from a server's snapshot.
#pragma once

#include "shared/base/result.hpp"
#include "shared/sim/world.hpp"

namespace fracas {

// Passes only a world that `step` and `predict` can take with this pack.
[[nodiscard]] Result<> check_soundness(const World& world, const Pack& pack);

}  // namespace fracas
