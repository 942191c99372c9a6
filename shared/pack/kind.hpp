// What an entity is and how it moves. `proto/pack.proto` explains each field.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "shared/base/ids.hpp"
#include "shared/base/time.hpp"
#include "shared/geometry/shape.hpp"

namespace fracas {

struct Still {};

struct Walk {
  Fixed speed;
  Fixed acceleration;
  Fixed air_acceleration;
  Fixed gravity;
  Fixed max_fall;
  std::int32_t jumps = 0;
  Fixed jump_speed;
  Fixed jump_cut;
  Ticks coyote_time{};
  Ticks jump_buffer{};
  bool drops_through = false;
};

struct Fly {
  Fixed speed;
  Fixed acceleration;
  bool sideways_only = false;
  bool through_walls = false;
};

struct GridStep {
  Ticks interval{1};
};

struct Drift {
  Vec velocity;
};

struct Shuttle {
  Vec velocity;  // on the way out
  Ticks time{1};
  Ticks rest{};
};

using Motion = std::variant<Still, Walk, Fly, GridStep, Drift, Shuttle>;

// Ratios are in thousandths.
struct TimedEffect {
  static constexpr std::int32_t whole = 1000;
  static constexpr std::int32_t most_speed = 4 * whole;
  static constexpr std::int32_t most_damage = 100 * whole;

  Ticks duration{};
  std::optional<std::int32_t> speed;
  std::optional<std::int32_t> damage;
  bool shield = false;
};

enum class Role { monster, player, item, projectile, platform, obstacle, prop };
enum class Mind { idle, chase, patrol, roam };

struct Loot {
  KindId kind = KindId::none;
  std::int32_t per_thousand = 1000;
};

struct Kind {
  std::string name;
  Role role = Role::monster;
  Shape hitbox;
  std::int32_t hp = 1;
  std::int32_t damage = 0;
  std::int32_t score = 0;
  Motion motion;
  Mind mind = Mind::idle;
  Fixed sight;
  std::vector<SkillId> weapons;
  SkillId second_skill = SkillId::none;
  Fixed reach;
  Fixed knockback;
  std::vector<Loot> drops;
  std::int32_t heals = 0;
  SkillId grants = SkillId::none;
  bool collected_on_touch = false;
  Ticks lifetime{};
  Ticks returns_after{};
  Ticks gives_way_after{};
  SkillId hook = SkillId::none;
  std::optional<TimedEffect> effect;
  bool marked = false;
};

}  // namespace fracas
