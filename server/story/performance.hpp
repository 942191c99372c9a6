// What came of attacks, and how one player did in a match.
#pragma once

#include <cstdint>
#include <map>

#include "shared/base/ids.hpp"

namespace fracas::replay {

struct AttackFigures {
  std::int64_t uses = 0;
  std::int64_t uses_that_hit = 0;
  std::int64_t damage = 0;
  std::int64_t defeats = 0;

  AttackFigures& operator+=(const AttackFigures& other) {
    uses += other.uses;
    uses_that_hit += other.uses_that_hit;
    damage += other.damage;
    defeats += other.defeats;
    return *this;
  }
  bool operator==(const AttackFigures&) const = default;
};

// What the world doesn't keep of a player.
struct Performance {
  AttackFigures attacks;
  std::int32_t monsters = 0;  // defeated

  bool operator==(const Performance&) const = default;
};

using Performances = std::map<PlayerId, Performance>;

}  // namespace fracas::replay
