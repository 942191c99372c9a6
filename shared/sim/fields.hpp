// The name of each field of the world's records, for code that treats them all alike: keyframes,
// the replay tools, and a player's exact state on the wire. A test fails if one is missing.
#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstdint>
#include <string_view>
#include <type_traits>

#include "shared/sim/world.hpp"

namespace fracas {

template <typename Given, typename Record>
concept Is = std::same_as<std::remove_const_t<Given>, Record>;

// Each calls `visit(name, field)`, with the name as a `const char*` that lasts.
void for_each_field(Is<Entity> auto& entity, auto&& visit) {
  visit("id", entity.id);
  visit("kind", entity.kind);
  visit("player", entity.player);
  visit("team", entity.team);
  visit("position.x", entity.position.x);
  visit("position.y", entity.position.y);
  visit("velocity.x", entity.velocity.x);
  visit("velocity.y", entity.velocity.y);
  visit("facing", entity.facing);
  visit("aim", entity.aim);
  visit("hp", entity.hp);
  visit("skill", entity.skill);
  visit("source", entity.source);
  visit("source_kind", entity.source_kind);
  visit("held.x", entity.held.x);
  visit("held.y", entity.held.y);
  visit("jump_held", entity.jump_held);
  visit("grounded", entity.grounded);
  visit("rising", entity.rising);
  visit("removed", entity.removed);
  visit("air_jumps", entity.air_jumps);
  visit("coyote_until", entity.coyote_until);
  visit("jump_wanted_until", entity.jump_wanted_until);
  visit("next_step_at", entity.next_step_at);
  visit("next_attack_at", entity.next_attack_at);
  visit("born_at", entity.born_at);
  visit("hurt_at", entity.hurt_at);
  visit("expires_at", entity.expires_at);
  visit("shielded_until", entity.shielded_until);
  visit("guarded_until", entity.guarded_until);
  visit("strides", entity.strides);
  visit("placement", entity.placement);
}

// "ready_at.0" and so on.
inline constexpr auto ready_at_names = [] {
  std::array<std::array<char, 12>, max_skills> names{};
  for (std::size_t skill = 0; skill < max_skills; ++skill) {
    char* digit = std::ranges::copy(std::string_view{"ready_at."}, names[skill].data()).out;
    if (skill >= 10) *digit++ = static_cast<char>('0' + skill / 10);
    *digit = static_cast<char>('0' + skill % 10);
  }
  return names;
}();

void for_each_field(Is<Player> auto& player, auto&& visit) {
  visit("id", player.id);
  visit("character", player.character);
  visit("controller", player.controller);
  visit("joined_at", player.joined_at);
  visit("respawn_at", player.respawn_at);
  visit("score", player.score);
  visit("defeats", player.defeats);
  visit("falls", player.falls);
  visit("skills", player.skills);
  for (std::size_t skill = 0; skill < max_skills; ++skill) {
    visit(ready_at_names[skill].data(), player.ready_at[skill]);
  }
}

void for_each_field(Is<Match> auto& match, auto&& visit) {
  visit("map", match.map);
  visit("spawning", match.spawning);
  visit("judging", match.judging);
  visit("next_entity", match.next_entity);
  visit("verdict", match.verdict);
  visit("ended_at", match.ended_at);
  visit("winner", match.winner);
  visit("winning_team", match.winning_team);
  visit("team_scores.1", match.team_scores[0]);
  visit("team_scores.2", match.team_scores[1]);
  visit("team_scores.3", match.team_scores[2]);
  visit("team_scores.4", match.team_scores[3]);
  visit("contenders", match.contenders);
  visit("waves_begun", match.waves_begun);
  visit("level_began_at", match.level_began_at);
  visit("wave_began_at", match.wave_began_at);
  visit("cleared_at", match.cleared_at);
  visit("view_top", match.view_top);
  visit("next_stair_y", match.next_stair_y);
}

void for_each_field(Is<March> auto& march, auto&& visit) {
  visit("formation", march.formation);
  visit("first", march.first);
  visit("next_member", march.next_member);
  visit("sweeps_done", march.sweeps_done);
  visit("next_shot_at", march.next_shot_at);
}

void for_each_field(Is<Crumble> auto& crumble, auto&& visit) {
  visit("cell.column", crumble.cell.column);
  visit("cell.row", crumble.cell.row);
  visit("falls_at", crumble.falls_at);
}

void for_each_field(Is<Comeback> auto& comeback, auto&& visit) {
  visit("placement", comeback.placement);
  visit("at", comeback.at);
}

void for_each_field(Is<Random> auto& random, auto&& visit) { visit("state", random.state); }

// Any field as a number.
template <typename Field>
constexpr std::int64_t field_value(Field field) {
  if constexpr (std::is_class_v<Field>) {
    const auto [value] = field;
    return value;
  } else {
    return static_cast<std::int64_t>(field);
  }
}

template <typename Field>
constexpr void set_field(Field& field, std::int64_t value) {
  if constexpr (std::is_class_v<Field>) {
    field = Field{static_cast<std::int32_t>(value)};
  } else if constexpr (std::is_enum_v<Field>) {
    field = Field{static_cast<std::underlying_type_t<Field>>(value)};
  } else {
    field = static_cast<Field>(value);
  }
}

}  // namespace fracas
