// Questions about a world that the systems, the bots and the client all ask.
#pragma once

#include <span>

#include "shared/sim/world.hpp"

namespace fracas {

inline bool in_play(const Entity& entity) { return entity.hp > 0 && !entity.removed; }

inline bool is_over(const World& world) { return world.match.verdict != Verdict::undecided; }

inline bool is_invincible(const Entity& entity, Tick tick) {
  return tick < entity.shielded_until || tick < entity.guarded_until;
}

// A platform that was stood on, or an item that is about to expire.
inline bool is_giving_way(const Entity& entity, const Kind& kind, Tick tick) {
  if (kind.role == Role::platform) return entity.expires_at != never;
  return kind.role == Role::item && entity.expires_at - tick <= std::chrono::seconds{2};
}

inline std::uint32_t skill_bit(SkillId skill) { return 1U << index_of(skill); }

inline bool has_skill(const Player& player, SkillId skill) {
  return index_of(skill) < max_skills && (player.skills & skill_bit(skill)) != 0;
}

// 0 for none.
inline std::int32_t score_limit_of(const Pack& pack, const Match& match) {
  const std::int32_t limit = match.options.score_limit;
  if (limit == 0) return pack[match.map].score_limit;
  return limit < largest_count ? limit : 0;
}

inline Ticks time_limit_of(const Pack& pack, const Match& match) {
  const Tick limit = match.options.time_limit;
  return limit > Tick{} ? std::min(limit - Tick{}, longest_match) : pack.rules.time_limit;
}

inline bool has_monsters(const Match& match) {
  return match.options.variant == MatchOptions::Variant::usual;
}

inline bool is_warm_up(const Match& match) {
  return match.options.variant == MatchOptions::Variant::warm_up;
}

// In any other mode they are the game.
inline bool can_do_without_monsters(const Pack& pack) {
  return pack.rules.players_fight && pack.rules.goal != Goal::survive;
}

inline bool is_team(const Pack& pack, Team team) {
  return number_of(team) >= 1 && number_of(team) <= pack.rules.teams;
}

inline bool is_entry_open(const Pack& pack, Tick tick) {
  return tick <= Tick{} + pack.rules.entry_time;
}

// Whether a player came in time to win as the last one alive.
inline bool is_contender(const Pack& pack, const Player& player) {
  return is_entry_open(pack, player.joined_at);
}

inline Shape hitbox_of(const Pack& pack, const Entity& entity) {
  return pack[entity.kind].hitbox + entity.position;
}

// It moves by the clock alone.
inline bool keeps_course(const Kind& kind) {
  return std::holds_alternative<Drift>(kind.motion) || std::holds_alternative<Shuttle>(kind.motion);
}

// Players and steering monsters, which clients draw in the past and attacks therefore rewind.
inline bool is_rewindable(const Kind& kind) {
  const bool steers =
      kind.mind != Mind::idle && !std::holds_alternative<Still>(kind.motion) && !keeps_course(kind);
  return kind.role == Role::player || (kind.role == Role::monster && steers);
}

// Whatever else can hurt or carry a player. Clients predict it, and draw it at their own tick.
inline bool is_predicted(const Kind& kind) {
  return kind.role == Role::item || kind.role == Role::prop ? keeps_course(kind)
                                                            : !is_rewindable(kind);
}

// Whether the attacks of `attacker`, a character or its projectile, can harm `target`.
[[nodiscard]] bool is_foe(const Pack& pack, const Entity& attacker, const Entity& target);

// The ground of a cell now: open where it has crumbled.
[[nodiscard]] Ground ground_at(const World& world, const Pack& pack, Cell cell);

// Calls `visit(box)` for each door that is closed.
template <typename Visitor>
void for_each_closed_door(const Map& map, const Match& match, Visitor visit) {
  for (std::size_t door = 0; door < map.doors.size(); ++door) {
    if ((match.open_doors >> door & 1U) == 0) visit(map.doors[door]);
  }
}

// When a moving shape first meets a solid cell or a closed door.
[[nodiscard]] std::optional<TimeOfImpact> first_wall(const Map& map, const Match& match,
                                                     const Shape& shape, Vec motion);

// Where a hook that is cast from a point would catch, if anywhere.
[[nodiscard]] std::optional<Vec> hold_for(const Hook& hook, const World& world, const Pack& pack,
                                          Vec from, Angle aim);

// Null if it carries nothing.
[[nodiscard]] const Entity* carried_by(const World& world, EntityId character);

// How far the view descends in a tick once it has reached `view_top`.
[[nodiscard]] Fixed scroll_speed(const Scroll& scroll, Fixed view_top);

// Where play goes on: the map, or the part of the shaft that the view has scrolled to.
[[nodiscard]] Box field_of(const Pack& pack, const Match& match);

// The cells that a skill strikes from a point.
[[nodiscard]] Box area_of(const Cells& cells, const Terrain& terrain, Vec from,
                          std::int32_t facing);

// What a player at `focus` sees: `pack.view`, kept inside the map or where the shaft has scrolled.
[[nodiscard]] Box view_around(const Pack& pack, const Match& match, Vec focus);

// The living members of a formation, in order of number.
[[nodiscard]] std::span<const Entity> members_of(const World& world, const Pack& pack,
                                                 const March& march);

}  // namespace fracas
