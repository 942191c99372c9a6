// All that the next step depends on, as plain data. Its records have no padding, so the hash reads
// them as flat bytes; each is followed by the table of its fields, from which keyframes, `diff` and
// a player's exact state on the wire follow. A new field goes at the end of its table.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "shared/base/fields.hpp"
#include "shared/pack/pack.hpp"
#include "shared/sim/event.hpp"
#include "shared/sim/history.hpp"
#include "shared/sim/random.hpp"
#include "shared/state/outcome.hpp"

namespace fracas {

// Names the simulation's behaviour. Raise it with any change that alters a stored log's hashes.
inline constexpr std::uint32_t rules_version = 1;

// Past these, nothing more spawns and nobody more joins.
inline constexpr std::size_t max_entities = 65'536;
inline constexpr std::size_t max_players = 4'096;
inline constexpr EntityId last_entity{0xf000'0000};
// A scrolling view stops here, with room below it for stairs and falls.
inline constexpr Fixed deepest_view = farthest - pixels(50'000);
// Scores and other counts stop here.
inline constexpr std::int32_t largest_count = 1'000'000'000;
inline constexpr std::size_t max_variables = 32'768;
inline constexpr std::size_t max_variable_names = 256;

// A body that has let go of its hook, or left a jump pad, keeps its speed until it lands.
enum class Swing : std::int32_t { none, hooked, coasting };

// A part of a timed effect.
struct Boost {
  std::int32_t ratio = TimedEffect::whole;
  Tick until;

  bool operator==(const Boost&) const = default;
  std::int32_t at(Tick tick) const { return tick < until ? ratio : TimedEffect::whole; }
};

struct Entity {
  EntityId id = EntityId::none;
  KindId kind = KindId::none;
  PlayerId player = PlayerId::none;  // whose character or projectile it is
  Team team = Team::none;
  Vec position;
  Vec velocity;
  std::int32_t facing = 1;  // -1 is left
  Angle aim;
  // A player's character stays, with 0 hp and out of play, while it waits to respawn.
  std::int32_t hp = 0;
  // The weapon that a character last used or picked up; the skill that fired a projectile.
  SkillId skill = SkillId::none;
  // Who fired a projectile.
  EntityId source = EntityId::none;
  KindId source_kind = KindId::none;

  Direction held;
  bool jump_held = false;
  bool grounded = false;
  bool rising = false;   // in a jump that letting go would cut short
  bool removed = false;  // only ever true within a step
  std::int32_t air_jumps = 0;
  Tick coyote_until;
  Tick jump_wanted_until;
  Tick next_step_at;    // on a grid
  Tick next_attack_at;  // of a monster

  Tick born_at;          // or last respawned, or teleported
  Tick hurt_at = never;  // `never` if it wasn't
  Tick expires_at = never;
  Tick shielded_until;  // against everything
  Tick guarded_until;   // against monsters and hazards

  std::int32_t strides = 0;     // taken in a formation; each flips the animation frame
  std::int32_t placement = -1;  // its index among the map's placements

  Swing swing = Swing::none;
  std::int32_t hook_held = 0;  // 1 if it is
  Vec anchor;
  EntityId carrier = EntityId::none;
  Boost speed;
  Boost damage;

  bool operator==(const Entity&) const = default;
};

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
  visit("swing", entity.swing);
  visit("hook_held", entity.hook_held);
  visit("anchor.x", entity.anchor.x);
  visit("anchor.y", entity.anchor.y);
  visit("carrier", entity.carrier);
  visit("speed.ratio", entity.speed.ratio);
  visit("speed.until", entity.speed.until);
  visit("damage.ratio", entity.damage.ratio);
  visit("damage.until", entity.damage.until);
}

struct Player {
  PlayerId id = PlayerId::none;
  EntityId character = EntityId::none;  // the same for as long as the player is in the match
  Controller controller = Controller::person;
  Tick joined_at;
  Tick respawn_at = never;
  std::int32_t score = 0;
  std::int32_t defeats = 0;  // dealt
  std::int32_t falls = 0;    // suffered
  std::uint32_t skills = 0;  // a bit for each SkillId that the player may use
  std::array<Tick, max_skills> ready_at{};
  Objective objective;
  std::int32_t best_time = 0;  // in ticks, of the runs that the script has recorded

  bool operator==(const Player&) const = default;
};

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
  visit("objective.duty", player.objective.duty);
  visit("objective.entity", player.objective.entity);
  visit("objective.zone", player.objective.zone);
  visit("best_time", player.best_time);
}

// Scenarios turn these parts of a match off.
enum class Switch : std::int32_t { off, on };

// What a room asks of one match, in place of what its pack says. Each is 0 for no change.
struct MatchOptions {
  // A warm-up has no monsters either, and whoever falls in it comes back.
  enum class Variant : std::int32_t { usual, no_monsters, warm_up };

  std::int32_t score_limit = 0;  // `largest_count` for none
  Tick time_limit;
  Variant variant = Variant::usual;

  bool operator==(const MatchOptions&) const = default;
};

struct Match {
  MapId map{};
  Switch spawning = Switch::on;
  Switch judging = Switch::on;
  EntityId next_entity{1};
  // After a verdict the world still steps, but nobody is harmed and nothing scores.
  Verdict verdict = Verdict::undecided;
  Tick ended_at = never;
  PlayerId winner = PlayerId::none;
  Team winning_team = Team::none;
  std::array<std::int32_t, max_teams> team_scores{};  // of teams 1 and up
  std::int32_t contenders = 0;                        // players who joined in the entry time

  std::int32_t waves_begun = 0;
  Tick level_began_at;  // a level that repeats begins again
  Tick wave_began_at;
  Tick cleared_at;  // `never` while a wave is on

  Fixed view_top;  // where the view scrolls
  Fixed next_stair_y;

  MatchOptions options;
  DoorSet open_doors = 0;

  bool operator==(const Match&) const = default;
};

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
  visit("options.score_limit", match.options.score_limit);
  visit("options.time_limit", match.options.time_limit);
  visit("options.variant", match.options.variant);
  visit("open_doors", match.open_doors);
}

// A formation on its way. Member n is the entity `first` + n.
struct March {
  FormationId formation = FormationId::none;
  EntityId first = EntityId::none;
  std::int32_t next_member = 0;
  std::int32_t sweeps_done = 0;
  Tick next_shot_at;

  bool operator==(const March&) const = default;
};

void for_each_field(Is<March> auto& march, auto&& visit) {
  visit("formation", march.formation);
  visit("first", march.first);
  visit("next_member", march.next_member);
  visit("sweeps_done", march.sweeps_done);
  visit("next_shot_at", march.next_shot_at);
}

// A crumbling cell that was stood on. It is gone from `falls_at` until it has regrown.
struct Crumble {
  Cell cell;
  Tick falls_at;

  bool operator==(const Crumble&) const = default;
};

void for_each_field(Is<Crumble> auto& crumble, auto&& visit) {
  visit("cell.column", crumble.cell.column);
  visit("cell.row", crumble.cell.row);
  visit("falls_at", crumble.falls_at);
}

// One of the map's placements, waiting to come back.
struct RespawnTimer {
  std::int32_t placement = 0;
  Tick at;

  bool operator==(const RespawnTimer&) const = default;
};

void for_each_field(Is<RespawnTimer> auto& timer, auto&& visit) {
  visit("placement", timer.placement);
  visit("at", timer.at);
}

void for_each_field(Is<Random> auto& random, auto&& visit) { visit("state", random.state); }

// A number that the script remembers. One that is 0 has no record.
struct Variable {
  Holder holder;
  VariableId name = VariableId::none;
  std::int32_t value = 0;

  bool operator==(const Variable&) const = default;
  auto key() const { return std::pair{holder, name}; }
};

void for_each_field(Is<Variable> auto& variable, auto&& visit) {
  visit("entity", variable.holder.entity);
  visit("team", variable.holder.team);
  visit("name", variable.name);
  visit("value", variable.value);
}

// A character in a zone, or at a prop.
struct Contact {
  EntityId character = EntityId::none;
  ZoneId zone = ZoneId::none;
  EntityId prop = EntityId::none;

  auto operator<=>(const Contact&) const = default;
};

void for_each_field(Is<Contact> auto& contact, auto&& visit) {
  visit("character", contact.character);
  visit("zone", contact.zone);
  visit("prop", contact.prop);
}

// An outcome of the last step that the script has yet to hear. It is part of the world, so that a
// script's decisions follow from a keyframe alone.
struct Incident {
  OutcomeType type = OutcomeType::spawn;
  EntityId actor = EntityId::none;
  KindId actor_kind = KindId::none;
  EntityId target = EntityId::none;
  KindId target_kind = KindId::none;
  ZoneId zone = ZoneId::none;
  std::int32_t amount = 0;
  Vec at;

  bool operator==(const Incident&) const = default;
};

void for_each_field(Is<Incident> auto& incident, auto&& visit) {
  visit("type", incident.type);
  visit("actor", incident.actor);
  visit("actor_kind", incident.actor_kind);
  visit("target", incident.target);
  visit("target_kind", incident.target_kind);
  visit("zone", incident.zone);
  visit("amount", incident.amount);
  visit("at.x", incident.at.x);
  visit("at.y", incident.at.y);
}

struct Label {
  EntityId entity = EntityId::none;
  std::string name;

  bool operator==(const Label&) const = default;
};

struct World {
  Tick tick;
  Random random;
  Match match;
  std::vector<Entity> entities;  // in order of id
  std::vector<Player> players;   // in order of id
  std::vector<Label> labels;     // in order of entity
  std::vector<March> marches;
  std::vector<Crumble> crumbles;  // in order of cell
  std::vector<RespawnTimer> respawn_timers;
  std::vector<Trace> history;  // the last is of `tick`
  // Those who left and may return, each list in order of id. Their labels stay too.
  std::vector<Player> absent_players;
  std::vector<Entity> absent_characters;
  std::vector<Contact> contacts;    // in order
  std::vector<Incident> incidents;  // only in a pack with a script
  std::vector<Variable> variables;  // in order of key
  std::vector<std::string> variable_names;

  bool operator==(const World&) const = default;
};

// Null if there is none.
[[nodiscard]] const Entity* find_entity(const World& world, EntityId id);
[[nodiscard]] Entity* find_entity(World& world, EntityId id);
[[nodiscard]] const Player* find_player(const World& world, PlayerId id);
[[nodiscard]] Player* find_player(World& world, PlayerId id);
[[nodiscard]] const Player* find_absent_player(const World& world, PlayerId id);
[[nodiscard]] const Entity* find_absent_character(const World& world, EntityId id);

// Every player who is not absent has one.
[[nodiscard]] const Entity& character_of(const World& world, const Player& player);
[[nodiscard]] Entity& character_of(World& world, const Player& player);

// Empty for an entity that goes by its kind.
[[nodiscard]] std::string_view name_of(const World& world, EntityId id);
void set_name(World& world, EntityId id, std::string name);

[[nodiscard]] std::int32_t variable_of(const World& world, Holder holder, std::string_view name);
// False if that would pass a limit.
bool set_variable(World& world, Holder holder, std::string_view name, std::int32_t value);
[[nodiscard]] bool is_variable_name(std::string_view name);

}  // namespace fracas
