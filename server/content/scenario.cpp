#include "server/content/scenario.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

#include "proto/pack.pb.h"
#include "server/content/packs.hpp"
#include "shared/base/fault_list.hpp"
#include "shared/base/text.hpp"
#include "shared/pack/limits.hpp"
#include "shared/pack/resolve.hpp"
#include "shared/toml/reader.hpp"

namespace fracas {
namespace {

// The world keeps the rest of its room for players who join.
constexpr std::size_t max_places = max_entities - max_players;

// Looks up the name under a key in one of the pack's lists.
template <typename Id, typename Named>
std::optional<Id> look_up(const TomlReader& keys, std::string_view key, std::string_view what,
                          const std::vector<Named>& list) {
  const auto name = keys.text(key);
  if (!name) return std::nullopt;
  if (const auto id = find_named<Id>(list, *name)) return id;
  if (keys.has_reported_enough()) return std::nullopt;  // the nearest name is costly to find
  std::vector<std::string> known(list.size());
  std::ranges::transform(list, known.begin(), &Named::name);
  keys.report(key, unknown_word(what, *name, known));
  return std::nullopt;
}

std::optional<Vec> read_position(const TomlReader& keys, const Terrain& terrain) {
  constexpr auto reach = static_cast<std::int32_t>(max_map_reach);
  if (keys.has("at") == keys.has("cell")) keys.report({}, "a place needs either at or cell");
  if (const auto at = keys.read("at", pair_in<double>, -reach, reach)) {
    return Vec{from_pixels((*at)[0]), from_pixels((*at)[1])};
  }
  const auto cell = keys.read("cell", pair_in<std::int32_t>, -reach, reach);
  if (!cell) return std::nullopt;
  const auto [column, row] = *cell;
  const auto [first, last] = terrain.cells();
  if (column < first.column || column > last.column || row < first.row || row > last.row) {
    keys.report("cell", fmt::format("the map's cells run from [{}, {}] to [{}, {}]", first.column,
                                    first.row, last.column, last.row));
    return std::nullopt;
  }
  return terrain.box_of({column, row}).centre();
}

// The placed players, in the order of their ids.
struct ScriptedPlayer {
  std::string name;
  Move held;
};

void read_place(const TomlReader& keys, Scenario& scenario, std::vector<ScriptedPlayer>& players) {
  const Pack& pack = *scenario.pack;
  const Terrain& terrain = pack[scenario.setup.map].terrain;
  keys.require({"kind"});
  const auto kind = look_up<KindId>(keys, "kind", "kind", pack.kinds);
  const auto at = read_position(keys, terrain);
  const std::string name = keys.text("name").value_or("");
  if (name.size() > max_pack_name_bytes || printable(name) != name) {
    keys.report("name", fmt::format("a name is one line of at most {} bytes", max_pack_name_bytes));
  }
  if (kind == pack.player_kind) {
    if (!name.empty() && find_named<std::size_t>(players, name)) {
      keys.report("name", fmt::format(R"(there is a player "{}" already)", name));
    }
    players.push_back({.name = name});
  }
  if (!kind || !at) return;
  if (pack[*kind].role == Role::projectile)
    keys.report("kind", "a projectile can't be placed; let a player attack");
  if (starts_in_wall(terrain, pack.message->kinds(number_of(*kind)), *at)) {
    keys.report({}, fmt::format("the {} is in a wall", pack[*kind].name));
  }
  scenario.setup.placements.push_back({*kind, name, *at});
}

// `move` and `jump` each change a part of what is held, and leave the rest.
std::optional<Move> read_move(const TomlReader& keys, Move& held) {
  const auto direction = keys.read("move", pair_in<std::int32_t>, -1, 1);
  const auto jump = keys.flag("jump");
  if (direction) held.direction = {(*direction)[0], (*direction)[1]};
  if (jump) held.jump = *jump;
  return direction || jump ? std::optional(held) : std::nullopt;
}

std::optional<Attack> read_attack(const TomlReader& keys, const Pack& pack) {
  const auto skill = look_up<SkillId>(keys, "attack", "skill", pack.skills);
  const auto aim = keys.number<double>("aim", -360, 360);
  if (keys.has("aim") && !keys.has("attack")) keys.report("aim", "aim goes with attack");
  if (!skill) return std::nullopt;
  Attack attack{.skill = *skill};
  if (aim) attack.aim = wrapped({static_cast<std::int32_t>(std::lround(*aim * 10))});
  return attack;
}

void read_input(const TomlReader& keys, const Pack& pack, std::vector<ScriptedPlayer>& players,
                std::vector<Event>& events) {
  keys.require({"player"});
  if (!keys.has("move") && !keys.has("jump") && !keys.has("attack") && !keys.has("pick")) {
    keys.report({}, "an input needs move, jump, attack or pick");
  }
  const auto index = look_up<std::size_t>(keys, "player", "player", players);
  Move nobody;
  const auto player = static_cast<PlayerId>(index.value_or(0) + 1);
  if (const auto move = read_move(keys, index ? players[*index].held : nobody))
    events.push_back({player, *move});
  if (const auto attack = read_attack(keys, pack)) events.push_back({player, *attack});
  if (keys.flag("pick") == true) events.push_back({player, Pick{}});
}

// What comes after the last tick is left out, so that `ticks` can cut a scenario short.
Tick read_tick(const TomlReader& keys) {
  keys.require({"tick"});
  return {keys.number<std::int32_t>("tick", 1, longest_match.count()).value_or(1)};
}

void read_script(const TomlReader& top, Scenario& scenario) {
  std::vector<ScriptedPlayer> players;
  for (const TomlReader& keys : top.tables("place")) {
    keys.allow_only({"kind", "name", "at", "cell"});
    read_place(keys, scenario, players);
    if (scenario.setup.placements.size() > max_places || players.size() > max_players) {
      keys.report(
          {}, fmt::format("the limit is {} places, and {} of players", max_places, max_players));
      return;
    }
  }
  std::multimap<Tick, TomlReader> inputs;
  for (const TomlReader& keys : top.tables("input")) {
    keys.allow_only({"tick", "player", "move", "jump", "attack", "aim", "pick"});
    inputs.emplace(read_tick(keys), keys);
  }
  for (const auto& [tick, keys] : inputs)
    read_input(keys, *scenario.pack, players, scenario.script[tick].inputs);
  for (const TomlReader& keys : top.tables("remove")) {
    keys.allow_only({"tick", "name"});
    keys.require({"name"});
    scenario.script[read_tick(keys)].removals.push_back(
        {keys.text("name").value_or(""), keys.place("name")});
  }
}

}  // namespace

Result<Scenario> read_scenario(const std::filesystem::path& file) {
  const auto table = read_toml(file);
  if (!table) return fail("{}", describe(table.error()));
  FaultList faults;
  const TomlReader top(*table, faults);
  top.allow_only({"pack", "map", "ticks", "seed", "bare", "place", "input", "remove"});
  top.require({"pack", "ticks"});
  Scenario scenario;
  scenario.last_tick = {top.number<std::int32_t>("ticks", 0, longest_match.count()).value_or(0)};
  scenario.setup.seed = static_cast<std::uint64_t>(
      top.number<std::int64_t>("seed", 0, std::numeric_limits<std::int64_t>::max()).value_or(0));
  scenario.setup.spawning = top.flag("bare") == true ? Switch::off : Switch::on;
  scenario.setup.judging = Switch::off;

  const auto pack = top.text("pack");
  if (!pack) return fail(faults.as_error());
  PackChoice choice{.pack = *pack, .folder = file.parent_path()};
  if (const auto map = top.text("map")) choice.maps = {*map};
  const auto chosen = compile_pack(choice);
  if (chosen) {
    scenario.pack = chosen->pack;
    scenario.setup.map = chosen->rotation.front();
    read_script(top, scenario);
  } else {
    for (const auto& [place, cause] : chosen.error())
      faults.add({place.file.empty() ? Place{file} : place, cause});
  }
  if (!faults.empty()) return fail(faults.as_error());
  return scenario;
}

Result<std::vector<Event>> next_events(const Scenario& scenario, const World& world) {
  std::vector<Event> events;
  const auto due = scenario.script.find(world.tick + Ticks{1});
  if (due == scenario.script.end()) return events;
  for (const auto& [name, place] : due->second.removals) {
    const auto label =
        std::ranges::find_if(world.labels, [&, &wanted = name](const Label& candidate) {
          return candidate.name == wanted && find_entity(world, candidate.entity);
        });
    if (label == world.labels.end()) {
      return fail("{}", describe({place, fmt::format(R"(nothing is named "{}" at tick {})", name,
                                                     due->first.number)}));
    }
    events.push_back({PlayerId::none, Remove{label->entity}});
  }
  events.insert(events.end(), due->second.inputs.begin(), due->second.inputs.end());
  return events;
}

}  // namespace fracas
