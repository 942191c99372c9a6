#include "shared/record/stored_world.hpp"

#include <algorithm>

#include "proto/world.pb.h"
#include "shared/pack/census.hpp"
#include "shared/sim/hash.hpp"
#include "shared/sim/keyframe.hpp"

namespace fracas {

bool parse_world(const logfile::Keyframe& keyframe, proto::World& message) {
  // Each row takes a byte in each column, but a table without columns could claim any number.
  const auto is_stored = [&](const proto::Table& table) {
    return table.size() <= keyframe.world.size();
  };
  const auto is_short = [](const proto::Label& label) {
    return label.name().size() <= logfile::max_name_size;
  };
  return parse_within(keyframe.world, max_keyframe_records, message) &&
         std::ranges::all_of(message.tables(), is_stored) &&
         std::ranges::all_of(message.labels(), is_short);
}

std::uint32_t short_hash_of(const World& world) {
  return static_cast<std::uint32_t>(hash_of(world));
}

logfile::Keyframe keyframe_of(const World& world, logfile::Keyframe::Reason reason) {
  return {reason, to_keyframe(world).SerializeAsString()};
}

EntityId next_entity_of(const logfile::Keyframe& keyframe) {
  proto::World message;
  if (!parse_world(keyframe, message)) return EntityId::none;
  const auto match = std::ranges::find(message.tables(), "match", &proto::Table::name);
  if (match == message.tables().end()) return EntityId::none;
  const auto next = std::ranges::find(match->columns(), "next_entity", &proto::Column::field);
  if (next == match->columns().end() || next->values().empty()) return EntityId::none;
  return static_cast<EntityId>(next->values(0));
}

Result<World> world_of(const logfile::Entry& entry, const Pack& pack) {
  proto::World message;
  if (!parse_world(*entry.keyframe, message) || message.tick() != entry.tick.number) {
    return fail("the keyframe of tick {} is malformed or too large", entry.tick.number);
  }
  auto world = from_keyframe(message, pack);
  if (!world) {
    return fail("the keyframe of tick {} is unsound: {}", entry.tick.number, world.error().message);
  }
  return world;
}

}  // namespace fracas
