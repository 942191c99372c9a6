// A world as a message, and back.
#pragma once

#include "shared/base/result.hpp"
#include "shared/sim/world.hpp"

namespace fracas {

namespace proto {
class World;
}

[[nodiscard]] proto::World to_keyframe(const World& world);

// What it accepts is safe to step. A field that the keyframe lacks takes its default and an unknown
// one is skipped, so that a match carries on under other rules.
[[nodiscard]] Result<World> from_keyframe(const proto::World& keyframe, const Pack& pack);

}  // namespace fracas
