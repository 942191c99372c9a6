// All that the next step depends on, as plain data. Its records have no padding, so the hash reads
// them as flat bytes; `fields.hpp` names their fields for keyframes.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "shared/pack/pack.hpp"
#include "shared/sim/event.hpp"
#include "shared/sim/history.hpp"
#include "shared/sim/outcome.hpp"
#include "shared/sim/random.hpp"

namespace fracas {

// Past these, nothing more spawns and nobody more joins.
inline constexpr std::size_t max_entities = 65'536;
inline constexpr std::size_t max_players = 4'096;
inline constexpr EntityId last_entity{0xf000'0000};
// A scrolling view stops here, with room below it for stairs and falls.
inline constexpr Fixed deepest_view = farthest - pixels(50'000);
// Scores and other counts stop here.
inline constexpr std::int32_t largest_count = 1'000'000'000;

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

  Tick born_at;          // or last respawned
  Tick hurt_at = never;  // `never` if it wasn't
  Tick expires_at = never;
  Tick shielded_until;  // against everything
  Tick guarded_until;   // against monsters and hazards

  std::int32_t strides = 0;     // taken in a formation; each flips the animation frame
  std::int32_t placement = -1;  // its index among the map's placements

  bool operator==(const Entity&) const = default;
};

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

  bool operator==(const Player&) const = default;
};

// Scenarios turn these parts of a match off.
enum class Switch : std::int32_t { off, on };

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

  bool operator==(const Match&) const = default;
};

// A formation on its way. Member n is the entity `first` + n.
struct March {
  FormationId formation = FormationId::none;
  EntityId first = EntityId::none;
  std::int32_t next_member = 0;
  std::int32_t sweeps_done = 0;
  Tick next_shot_at;

  bool operator==(const March&) const = default;
};

// A crumbling cell that was stood on. It is gone from `falls_at` until it has regrown.
struct Crumble {
  Cell cell;
  Tick falls_at;

  bool operator==(const Crumble&) const = default;
};

// One of the map's placements, waiting to come back.
struct Comeback {
  std::int32_t placement = 0;
  Tick at;

  bool operator==(const Comeback&) const = default;
};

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
  std::vector<Comeback> comebacks;
  std::vector<Trace> history;  // the last is of `tick`
  // Those who left and may return, each list in order of id. Their labels stay too.
  std::vector<Player> absent_players;
  std::vector<Entity> absent_characters;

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

}  // namespace fracas
