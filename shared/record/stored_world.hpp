// A world as a log holds it: in whole at a keyframe, and by its hash at every tick.
#pragma once

#include <cstddef>
#include <cstdint>

#include "shared/base/result.hpp"
#include "shared/log/entry.hpp"
#include "shared/sim/keyframe.hpp"

namespace fracas {

// A label for every entity, and room to spare for the tables.
inline constexpr std::size_t max_keyframe_records = 4 * max_entities;

[[nodiscard]] std::uint32_t short_hash_of(const World& world);

[[nodiscard]] logfile::Keyframe keyframe_of(const World& world, logfile::Keyframe::Reason reason);

[[nodiscard]] bool parse_world(const logfile::Keyframe& keyframe, proto::World& message);

// The id that the next entity gets, under any rules. None if the keyframe doesn't say.
[[nodiscard]] EntityId next_entity_of(const logfile::Keyframe& keyframe);

// `entry` has a keyframe, which may be of other rules.
[[nodiscard]] Result<World> world_of(const logfile::Entry& entry, const Pack& pack);

}  // namespace fracas
