// A fingerprint of a whole world, by which a replay shows that it has not diverged.
#pragma once

#include <cstdint>

#include "shared/sim/world.hpp"

namespace fracas {

[[nodiscard]] std::uint64_t hash_of(const World& world);

}  // namespace fracas
