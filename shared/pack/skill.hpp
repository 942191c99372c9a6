// What an attack does. `proto/pack.proto` explains each field.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>

#include "shared/base/ids.hpp"
#include "shared/base/time.hpp"
#include "shared/geometry/angle.hpp"

namespace fracas {

// A player's skills are the bits of one word.
inline constexpr std::size_t max_skills = 32;

struct Shot {
  KindId projectile = KindId::none;
  Fixed speed;
  Vec offset;
  std::optional<Angle> direction;
  std::int32_t count = 1;
  Angle spread;
  Fixed range;
  Fixed gravity;
  Fixed blast;
};

struct Area {
  Fixed radius;
};

struct Beam {
  Fixed range;
  Fixed width;
};

struct Cells {
  std::int32_t ahead = 0;
  std::int32_t rows = 1;
};

struct Hook {
  Fixed range;
  Fixed pull;
  Fixed reel;
  Fixed max_speed;
};

struct Skill {
  std::string name;
  Ticks cooldown{1};
  std::optional<std::int32_t> damage;
  bool lethal = false;
  Fixed knockback;
  std::variant<Shot, Area, Beam, Cells, Hook> effect;
};

}  // namespace fracas
