// The packs that simulations play.
#pragma once

#include <array>
#include <functional>
#include <string_view>

#include "shared/pack/pack.hpp"

namespace fracas::netsim {

inline constexpr std::array<std::string_view, 6> mode_names{"arena",    "witch",   "orchard",
                                                            "invaders", "descent", "trail"};

// Compiled once.
[[nodiscard]] SharedPack built_in(std::string_view name);

// A changed copy. It keeps its digest, so clients must have it in their cache.
[[nodiscard]] SharedPack altered(const SharedPack& pack, const std::function<void(Pack&)>& change);

// With no monsters, power-ups or fights between players, so that nothing strikes or hastens anyone.
[[nodiscard]] SharedPack peaceful(const SharedPack& pack);

// The arena's characters in a bare room that a beam can cross, for a match that doesn't end. They
// have the beam as their first weapon, are never invincible, and are not thrown by hits.
[[nodiscard]] SharedPack shooting_range();

}  // namespace fracas::netsim
