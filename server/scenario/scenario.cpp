#include "server/scenario/scenario.hpp"

#include <algorithm>
#include <limits>
#include <optional>

#include "proto/pack.pb.h"
#include "server/content/packs.hpp"
#include "server/scenario/expectations.hpp"
#include "server/scenario/inputs.hpp"
#include "server/scenario/words.hpp"
#include "server/scenario/world_toml.hpp"
#include "shared/pack/limits.hpp"
#include "shared/pack/load.hpp"
#include "shared/pack/resolve.hpp"
#include "shared/platform/files.hpp"

namespace fracas {
namespace {

// The world keeps the rest of its room for players who join.
constexpr std::size_t max_places = max_entities - max_players;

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

void read_place(const TomlReader& keys, Scenario& scenario) {
  const Pack& pack = *scenario.pack;
  const Terrain& terrain = pack[scenario.setup.map].terrain;
  keys.allow_only({"kind", "name", "at", "cell"});
  keys.require({"kind"});
  const auto kind = look_up<KindId>(keys, "kind", "kind", pack.kinds);
  const auto at = read_position(keys, terrain);
  const std::string name = read_name(keys, "name");
  if (!kind) return;
  scenario.setup.placements.push_back({*kind, name, at.value_or(Vec{})});
  if (pack[*kind].role == Role::projectile)
    keys.report("kind", "a projectile can't be placed; let a player attack");
  if (at && starts_in_wall(terrain, pack.message->kinds(number_of(*kind)), *at)) {
    keys.report({}, fmt::format("the {} is in a wall", pack[*kind].name));
  }
}

void read_places(const TomlReader& top, Scenario& scenario, InputCodec& codec) {
  const std::vector<Placement>& placements = scenario.setup.placements;
  std::uint32_t players = 0;
  for (const TomlReader& keys : top.tables("place")) {
    const std::size_t before = placements.size();
    read_place(keys, scenario);
    if (placements.size() > before && placements.back().kind == scenario.pack->player_kind &&
        !codec.add_player(PlayerId{++players}, placements.back().name)) {
      keys.report("name", fmt::format(R"(there is a player "{}" already)", placements.back().name));
    }
    if (placements.size() > max_places || players > max_players) {
      keys.report(
          {}, fmt::format("the limit is {} places, and {} of players", max_places, max_players));
      return;
    }
  }
}

void read_start(const TomlReader& top, Scenario& scenario, InputCodec& codec) {
  const auto keys = top.table("world");
  if (!keys) {
    read_places(top, scenario, codec);
    return;
  }
  for (const char* key : {"seed", "bare", "place"}) {
    if (top.has(key))
      top.report(
          key,
          fmt::format("{} can't go with [world], which has all that the match starts with", key));
  }
  scenario.world = read_world(*keys, *scenario.pack, scenario.setup.map);
  if (!scenario.world) return;
  codec.add_players_of(*scenario.world);
  if (scenario.last_tick < scenario.world->tick) {
    top.report("ticks", fmt::format("ticks is the last tick, and the world starts at tick {}",
                                    scenario.world->tick.number));
  }
}

// What comes after the last tick is left out, so that `ticks` can cut a scenario short.
void read_timeline(const TomlReader& top, Scenario& scenario, InputCodec& codec) {
  const Tick first = scenario.world ? scenario.world->tick : Tick{};
  const auto tick_in = [&](const TomlReader& keys) {
    const Tick tick = read_tick(keys);
    if (tick <= first)
      keys.report("tick", fmt::format("the first step is tick {}", first.number + 1));
    return tick;
  };
  std::multimap<Tick, TomlReader> inputs;
  for (const TomlReader& keys : top.tables("input")) inputs.emplace(tick_in(keys), keys);
  for (const auto& [tick, keys] : inputs) codec.read(keys, scenario.timeline[tick].inputs);
  for (const TomlReader& keys : top.tables("remove")) {
    keys.allow_only({"tick", "name"});
    keys.require({"name"});
    scenario.timeline[tick_in(keys)].removals.push_back(
        {keys.text("name").value_or(""), keys.place("name")});
  }
  for (const TomlReader& keys : top.tables("expect")) {
    scenario.expectations.push_back(
        read_expectation(keys, *scenario.pack, first, scenario.last_tick));
  }
}

void read_continuations(const TomlReader& top, const std::filesystem::path& file,
                        Scenario& scenario, InputCodec& codec, FaultList& faults) {
  const std::size_t files = top.number<std::uint32_t>("files", 1, max_scenario_files).value_or(1);
  for (std::size_t number = 2; number <= files && faults.empty(); ++number) {
    const auto table = read_toml(continuation_of(file, number));
    if (!table) {
      faults.add(table.error());
      return;
    }
    const TomlReader keys(*table, faults);
    keys.allow_only({"input", "remove", "expect"});
    read_timeline(keys, scenario, codec);
  }
}

tl::expected<ChosenPack, Faults> choose_pack(const PackChoice& choice) {
  if (!choice.pack.ends_with(compiled_pack_extension)) return compile_pack(choice);
  const auto pack = read_file(choice.folder / choice.pack, max_pack_bytes).and_then(load_pack);
  if (!pack) return tl::unexpected(Faults{{{}, pack.error().message}});
  if (choice.maps.empty()) return ChosenPack{*pack, (*pack)->rotation};
  if (const auto map = find_named<MapId>((*pack)->maps, choice.maps.front())) {
    return ChosenPack{*pack, {*map}};
  }
  return tl::unexpected(
      Faults{{{}, unknown_word("map", choice.maps.front(), names_in((*pack)->maps))}});
}

Result<Scenario> scenario_in(const tl::expected<toml::table, Fault>& table,
                             const std::filesystem::path& file) {
  if (!table) return fail("{}", describe(table.error()));
  FaultList faults;
  const TomlReader top(*table, faults);
  top.allow_only({"pack", "map", "ticks", "seed", "bare", "script", "place", "world", "input",
                  "remove", "expect", "files"});
  top.require({"pack", "ticks"});
  Scenario scenario;
  const auto ticks = top.number<std::int32_t>("ticks", 0, longest_match.count());
  scenario.last_tick = {ticks.value_or(longest_match.count())};
  scenario.setup.seed = static_cast<std::uint64_t>(
      top.number<std::int64_t>("seed", 0, std::numeric_limits<std::int64_t>::max()).value_or(0));
  scenario.setup.spawning = top.flag("bare") == true ? Switch::off : Switch::on;
  scenario.setup.judging = Switch::off;
  scenario.runs_script = top.flag("script").value_or(true);

  const auto pack = top.text("pack");
  if (!pack) return fail(faults.as_error());
  PackChoice choice{.pack = *pack, .folder = file.parent_path()};
  if (const auto map = top.text("map")) choice.maps = {*map};
  const auto chosen = choose_pack(choice);
  if (chosen) {
    scenario.pack = chosen->pack;
    if (!choice.maps.empty()) scenario.warnings = chosen->warnings;
    scenario.setup.map = chosen->rotation.front();
    InputCodec codec{*scenario.pack};
    read_start(top, scenario, codec);
    // Without its world, every player that an input names would be a fault too.
    if (scenario.world || !top.has("world")) read_timeline(top, scenario, codec);
    read_continuations(top, file, scenario, codec, faults);
  } else {
    for (const auto& [place, cause] : chosen.error())
      faults.add({place.file.empty() ? Place{file} : place, cause});
  }
  if (!faults.empty()) return fail(faults.as_error());
  return scenario;
}

}  // namespace

std::filesystem::path continuation_of(std::filesystem::path file, std::size_t number) {
  return file.replace_extension(fmt::format(".{}{}", number, file.extension().string()));
}

Result<Scenario> read_scenario(const std::filesystem::path& file) {
  return scenario_in(read_toml(file), file);
}

Result<Scenario> parse_scenario(std::string_view text, const std::filesystem::path& file) {
  return scenario_in(parse_toml(text, file), file);
}

Opening opening_of(const Scenario& scenario) {
  return scenario.world ? Opening{*scenario.world} : start_match(*scenario.pack, scenario.setup);
}

Result<std::vector<Event>> next_events(const Scenario& scenario, const World& world) {
  std::vector<Event> events;
  const auto due = scenario.timeline.find(world.tick + Ticks{1});
  if (due == scenario.timeline.end()) return events;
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
