// All that can be seen of an entity, and the one table of its fields. Snapshots, a log's views,
// `diff` and the viewer's inspector all follow from that table.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "shared/base/fields.hpp"
#include "shared/pack/pack.hpp"

namespace fracas {

// A bit each. Logs hold these numbers, so a new flag goes last, here and among the names.
enum class EntityFlags : std::uint32_t {
  faces_left = 1,
  grounded = 2,
  invincible = 4,
  giving_way = 8,  // a platform that was stood on, or an item about to expire
  marching = 16,   // in a formation
  hooked = 32,     // its rope holds at `anchor`
  hasted = 64,
  slowed = 128,
  empowered = 256,  // it deals more damage
};
inline constexpr std::array entity_flag_names{"faces_left", "grounded", "invincible",
                                              "giving_way", "marching", "hooked",
                                              "hasted",     "slowed",   "empowered"};

// The members are a log's columns, of 32 bits each, so a new one goes last.
struct EntityState {
  EntityId id = EntityId::none;
  Vec position;
  Vec velocity;  // per tick
  Angle aim;
  EntityFlags flags{};
  std::int32_t hp = 0;
  KindId kind = KindId::none;
  PlayerId player = PlayerId::none;  // whose character or projectile it is
  Team team = Team::none;
  SkillId skill = SkillId::none;  // a character's weapon, or what fired a projectile
  TextId name = TextId::empty;    // only in a log; a live client has the roster instead
  std::int32_t strides = 0;       // of a formation's member: its animation frame
  Tick born_at;                   // of a player's character: when it last spawned
  Tick expires_at = never;
  Vec anchor;  // where its hook last caught
  EntityId carrier = EntityId::none;

  bool operator==(const EntityState&) const = default;
  bool is(EntityFlags flag) const { return (number_of(flags) & number_of(flag)) != 0; }
  void set_if(bool applies, EntityFlags flag) {
    if (applies) flags = EntityFlags{number_of(flags) | number_of(flag)};
  }
};

// A snapshot carries the field whenever it changes. A change of about this many bits is cheapest.
struct UsualBits {
  unsigned count = 0;
};
// The entity codec has its own way for the field, or leaves it out.
struct CodedApart {};

constexpr void for_each_field(Is<EntityState> auto& state, auto&& visit) {
  visit("id", state.id, CodedApart{});
  visit("position.x", state.position.x, CodedApart{});
  visit("position.y", state.position.y, CodedApart{});
  visit("velocity.x", state.velocity.x, CodedApart{});
  visit("velocity.y", state.velocity.y, CodedApart{});
  visit("aim", state.aim, CodedApart{});
  visit("flags", state.flags, UsualBits{2});
  visit("hp", state.hp, UsualBits{2});
  visit("kind", state.kind, CodedApart{});
  visit("player", state.player, UsualBits{7});
  visit("team", state.team, UsualBits{1});
  visit("skill", state.skill, UsualBits{2});
  visit("name", state.name, CodedApart{});
  visit("strides", state.strides, UsualBits{2});
  visit("born_at", state.born_at, UsualBits{8});
  visit("expires_at", state.expires_at, UsualBits{7});
  visit("anchor.x", state.anchor.x, UsualBits{17});
  visit("anchor.y", state.anchor.y, UsualBits{17});
  visit("carrier", state.carrier, UsualBits{7});
}

inline constexpr std::size_t entity_field_count = [] {
  const EntityState state;
  std::size_t count = 0;
  for_each_field(state, [&](const auto&... /*row*/) { ++count; });
  return count;
}();
static_assert(entity_field_count * sizeof(std::uint32_t) == sizeof(EntityState),
              "each member of EntityState needs 32 bits, and a row in the table above");

// The lengths of a pack's lists.
struct PackSize {
  std::size_t kinds = 0;
  std::size_t skills = 0;
  std::size_t maps = 0;
  std::size_t banners = 0;

  bool has(KindId kind) const { return index_of(kind) < kinds; }
  bool has(SkillId skill) const { return skill == SkillId::none || index_of(skill) < skills; }
  bool has(MapId map) const { return index_of(map) < maps; }
  bool has(BannerId banner) const { return banner == BannerId::none || index_of(banner) < banners; }
  static bool has(Team team) { return index_of(team) <= max_teams; }
  // Whether each field that names something in the pack can be looked up.
  bool has(const EntityState& state) const;
};

inline PackSize size_of(const Pack& pack) {
  return {pack.kinds.size(), pack.skills.size(), pack.maps.size(), pack.banners.size()};
}

// With every number in the range that drawing relies on, whatever a stranger's file said.
[[nodiscard]] EntityState drawable(EntityState state, const Pack& pack);

}  // namespace fracas
