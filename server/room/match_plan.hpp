// What a match is to be played on.
#pragma once

#include "shared/sim/world.hpp"

namespace fracas {

struct MatchPlan {
  SharedPack pack;
  MapId map{};
  MatchOptions options;

  bool operator==(const MatchPlan&) const = default;
};

}  // namespace fracas
