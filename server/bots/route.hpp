// The way to a goal, as places to come to one after another.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "shared/sim/world.hpp"

namespace fracas::bots {

// What keeps a body at a place.
enum class Footing : std::uint8_t {
  ground,
  none,     // it flies, or goes by the grid
  rope,     // it hangs from its hook
  shuttle,  // it stands on a moving platform, at one end of its track
  device,   // a jump pad or a teleporter sends it on
};

struct Waypoint {
  Vec at;    // for the body's origin
  Box area;  // where the origin counts as having come here
  Footing footing = Footing::ground;
  std::optional<Vec> hold;      // for the hook that brings a body here
  std::optional<Vec> leads_to;  // of a teleporter
  Ticks wait{};                 // at most, for a moving platform
  bool rides_on = false;        // the platform takes it to the next waypoint
};

// From where a body is to as near its goal as it can get.
using Route = std::vector<Waypoint>;

inline bool is_at(const Entity& body, const Waypoint& waypoint) {
  if (!contains(waypoint.area, body.position)) return false;
  if (waypoint.footing == Footing::rope) return body.swing == Swing::hooked;
  return body.grounded || waypoint.footing == Footing::none || waypoint.footing == Footing::device;
}

// Where a body of that kind stands, or hovers.
[[nodiscard]] Waypoint stop_at(Vec at, const Kind& kind, const Terrain& terrain);

[[nodiscard]] Fixed length_of(Vec vector);

}  // namespace fracas::bots
