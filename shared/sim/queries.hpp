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

inline bool has_skill(const Player& player, SkillId skill) {
  return index_of(skill) < max_skills && ((player.skills >> index_of(skill)) & 1U) != 0;
}

inline Shape hitbox_of(const Pack& pack, const Entity& entity) {
  return pack[entity.kind].hitbox + entity.position;
}

// Players and steering monsters, which clients draw in the past and attacks therefore rewind.
// Whatever else can hurt moves predictably, and is drawn at the client's predicted tick.
[[nodiscard]] bool is_rewindable(const Kind& kind);

// Whether the attacks of `attacker`, a character or its projectile, can harm `target`.
[[nodiscard]] bool is_foe(const Pack& pack, const Entity& attacker, const Entity& target);

// The ground of a cell now: open where it has crumbled.
[[nodiscard]] Ground ground_at(const World& world, const Pack& pack, Cell cell);

// How far the view descends in a tick once it has reached `view_top`.
[[nodiscard]] Fixed scroll_speed(const Scroll& scroll, Fixed view_top);

// What a player at `focus` sees: `pack.view`, kept inside the map or where the shaft has scrolled.
[[nodiscard]] Box view_around(const Pack& pack, const Match& match, Vec focus);

// The living members of a formation, in order of number.
[[nodiscard]] std::span<const Entity> members_of(const World& world, const Pack& pack,
                                                 const March& march);

}  // namespace fracas
