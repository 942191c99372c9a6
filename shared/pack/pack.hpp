// A mode, checked and with its names resolved: all that the simulation needs besides the world.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "shared/base/digest.hpp"
#include "shared/pack/kind.hpp"
#include "shared/pack/level.hpp"
#include "shared/pack/skill.hpp"
#include "shared/pack/terrain.hpp"
#include "shared/pack/zone.hpp"

namespace fracas {

namespace proto {
class Pack;
}

inline constexpr std::size_t max_teams = 4;

enum class Respawn { after_delay, next_wave, none };
enum class Goal { score, survive, last_alive, gather, script };

// `proto/pack.proto` explains each field.
struct Rules {
  Goal goal = Goal::score;
  Ticks time_limit = longest_match;  // never 0
  Ticks results_time{1};
  bool players_fight = false;
  std::int32_t teams = 0;
  Respawn respawn = Respawn::after_delay;
  Ticks invincibility{};
  Ticks entry_time{};
  std::int32_t spike_damage = 0;
  Fixed spike_bounce;
  Ticks crumble_after{1};
  Ticks crumble_regrow{1};
  bool script_picks_teams = false;
};

// An entity that is there from the start.
struct Placement {
  KindId kind = KindId::none;
  std::string name;
  Vec at;
  Team team = Team::none;
};

// Whose variable a line of the HUD shows.
enum class ReadoutOf { match, team, player };

struct Readout {
  std::string name;
  ReadoutOf of = ReadoutOf::match;
};

struct Banner {
  std::string name;
  bool personal = false;
};

// The mode's rules in Lua.
struct Script {
  std::string file;
  std::string source;
};

struct Map {
  std::string name;
  Terrain terrain;
  std::vector<Vec> spawn_points;  // never empty, and the player has room at each
  std::vector<Placement> placements;
  LevelId level = LevelId::none;
  // The map's own where it has them, else the rules'.
  std::int32_t score_limit = 0;
  Ticks respawn_delay{};
  // Those that are meant for each team, from 1; for a team with none, those meant for no team.
  std::array<std::vector<Vec>, max_teams> team_spawn_points;
  std::vector<Zone> zones;
  std::vector<Box> doors;  // in the order of their bits

  // Null if there is none, as when the id is a stranger's.
  const Zone* zone(ZoneId id) const {
    return index_of(id) < zones.size() ? &zones[index_of(id)] : nullptr;
  }
};

struct Pack {
  std::string name;
  Vec view;
  Rules rules;
  KindId player_kind = KindId::none;
  // Each list is in the order of the message's.
  std::vector<Kind> kinds;
  std::vector<Skill> skills;
  std::vector<Formation> formations;
  std::vector<Level> levels;
  std::optional<Scroll> scroll;
  std::vector<Map> maps;
  std::vector<MapId> rotation;  // never empty
  std::vector<ZoneClass> zone_classes;
  std::vector<Readout> readouts;
  std::vector<Banner> banners;
  std::optional<Script> script;

  // The message that this was made from, which has the art; as it travels; and its name.
  std::shared_ptr<const proto::Pack> message;
  std::string bytes;
  Digest digest{};

  const Kind& operator[](KindId id) const { return kinds[index_of(id)]; }
  const Skill& operator[](SkillId id) const { return skills[index_of(id)]; }
  const Formation& operator[](FormationId id) const { return formations[index_of(id)]; }
  const Level& operator[](LevelId id) const { return levels[index_of(id)]; }
  const Map& operator[](MapId id) const { return maps[index_of(id)]; }
  const ZoneClass& operator[](ZoneClassId id) const { return zone_classes[index_of(id)]; }
  const Readout& operator[](ReadoutId id) const { return readouts[index_of(id)]; }
  const Banner& operator[](BannerId id) const { return banners[index_of(id)]; }
};

using SharedPack = std::shared_ptr<const Pack>;

// For example `find_named<KindId>(pack.kinds, "bat")`.
template <typename Id, typename Named>
std::optional<Id> find_named(const std::vector<Named>& list, std::string_view name) {
  const auto found = std::ranges::find(list, name, &Named::name);
  if (found == list.end()) return std::nullopt;
  return static_cast<Id>(found - list.begin());
}

}  // namespace fracas
