// What a match brings on by itself: waves, formations and stairs. `proto/pack.proto` explains each
// field.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "shared/base/ids.hpp"
#include "shared/base/time.hpp"
#include "shared/geometry/fixed.hpp"

namespace fracas {

struct Formation {
  std::string name;
  std::vector<KindId> rows;
  std::int32_t columns = 1;
  Fixed spacing;
  Vec at;
  Fixed stride;
  Fixed drop;
  std::int32_t sweeps = 1;
  std::string member_name;
  SkillId skill = SkillId::none;
  Ticks fire_interval{1};
  std::optional<Fixed> lands_at;
};

enum class SpawnEdge { anywhere, right_edge };

struct Spawn {
  KindId kind = KindId::none;
  Ticks interval{};
  Ticks delay{};
  std::int32_t count = 1;
  SpawnEdge entry = SpawnEdge::anywhere;
};

struct Wave {
  Ticks start{};
  Ticks length{};
  std::vector<Spawn> spawns;
  FormationId formation = FormationId::none;
};

struct Level {
  std::string name;
  std::vector<Wave> waves;  // never empty
  bool waits_for_clear = false;
  bool repeats = false;
  std::int32_t max_monsters = 256;
};

struct Stair {
  KindId kind = KindId::none;
  std::int32_t weight = 1;
};

struct Scroll {
  Fixed speed;
  Fixed speed_gain;
  Fixed gain_every = pixels(1);
  Fixed max_speed;
  Fixed spacing;              // already divided by the density
  std::vector<Stair> stairs;  // never empty
  std::int32_t ceiling_damage = 0;
};

}  // namespace fracas
