#include "shared/record/stored_world.hpp"

#include <google/protobuf/stubs/logging.h>

#include "proto/world.pb.h"
#include "shared/pack/census.hpp"
#include "shared/sim/hash.hpp"
#include "shared/sim/keyframe.hpp"

namespace fracas {

bool parse_world(const logfile::Keyframe& keyframe, proto::World& message) {
  const Census census = census_of(keyframe.world, *proto::World::descriptor());
  const google::protobuf::LogSilencer silencer;
  return census.well_formed && census.records <= max_keyframe_records &&
         message.ParseFromString(keyframe.world);
}

std::uint32_t short_hash_of(const World& world) {
  return static_cast<std::uint32_t>(hash_of(world));
}

logfile::Keyframe keyframe_of(const World& world, logfile::Keyframe::Reason reason) {
  return {reason, to_keyframe(world).SerializeAsString()};
}

Result<World> world_of(const logfile::Moment& moment, const Pack& pack) {
  proto::World message;
  if (!parse_world(*moment.keyframe, message) || message.tick() != moment.tick.number) {
    return fail("the keyframe of tick {} is malformed", moment.tick.number);
  }
  auto world = from_keyframe(message, pack);
  if (!world) {
    return fail("the keyframe of tick {} is unsound: {}", moment.tick.number,
                world.error().message);
  }
  return world;
}

}  // namespace fracas
