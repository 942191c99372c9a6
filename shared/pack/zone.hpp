// The rectangles of a map that act on players, and their classes. `proto/pack.proto` explains each
// field.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "shared/pack/kind.hpp"

namespace fracas {

// A bit for each door of a map.
using DoorSet = std::uint32_t;

struct ZoneClass {
  std::string name;
  Vec launch;
  std::optional<TimedEffect> effect;
  bool lethal = false;
};

struct Zone {
  ZoneClassId zone_class = ZoneClassId::none;
  std::string name;
  Team team = Team::none;
  Box box;
  DoorSet door = 0;  // its own bit, if it is one
  DoorSet opens = 0;
  std::optional<Vec> leads_to;
};

}  // namespace fracas
