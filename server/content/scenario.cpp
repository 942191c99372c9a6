#include "server/content/scenario.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <optional>

#include "proto/pack.pb.h"
#include "server/content/fault_list.hpp"
#include "server/content/packs.hpp"
#include "shared/base/text.hpp"
#include "shared/pack/limits.hpp"
#include "shared/pack/resolve.hpp"
#include "shared/toml/toml.hpp"

namespace fracas {
namespace {

// The world keeps the rest of its room for players who join.
constexpr std::size_t max_places = max_entities - max_players;

// A table of a scenario. A bad value is reported and read as absent.
class Keys {
 public:
  Keys(const toml::table& table, const std::vector<std::string>& known, FaultList& faults)
      : table_(&table), faults_(&faults) {
    for (const auto& [key, node] : table) {
      if (faults.full() || std::ranges::count(known, key.str()) > 0) continue;
      faults.add({place_of(node.source()), unknown_word("key", key.str(), known)});
    }
  }

  bool has(std::string_view key) const { return table_->contains(key); }
  Place place(std::string_view key = {}) const {
    return place_of(has(key) ? table_->get(key)->source() : table_->source());
  }
  void report(std::string_view key, std::string cause) const {
    faults_->add({place(key), std::move(cause)});
  }
  // Many faults on one line count as one, so the list may never fill.
  bool has_reported_enough() const { return faults_->reports() > max_reported_faults; }
  void require(std::initializer_list<std::string_view> keys) const {
    for (const std::string_view key : keys) {
      if (!has(key)) report(key, fmt::format("the key {} is missing", key));
    }
  }

  std::optional<std::string> text(std::string_view key) const {
    return checked(key, (*table_)[key].value_exact<std::string>(), "text in quotes");
  }
  std::optional<bool> flag(std::string_view key) const {
    return checked(key, (*table_)[key].value_exact<bool>(), "true or false");
  }
  template <typename Number>
  std::optional<Number> number(std::string_view key, Number min, Number max) const {
    return checked(key, within((*table_)[key], min, max),
                   range_in_words("a {} from {} to {}", min, max));
  }
  template <typename Number>
  std::optional<std::array<Number, 2>> pair(std::string_view key, Number min, Number max) const {
    const auto list = (*table_)[key];
    const auto first = within(list[0], min, max);
    const auto second = within(list[1], min, max);
    const bool sound = first && second && !list[2];
    return checked(key, sound ? std::optional(std::array{*first, *second}) : std::nullopt,
                   range_in_words("a list of two {}s from {} to {}", min, max));
  }
  std::vector<Keys> tables(std::string_view key, const std::vector<std::string>& known) const {
    std::vector<Keys> entries;
    const toml::array* list = (*table_)[key].as_array();
    if (list && (list->empty() || list->is_array_of_tables())) {
      for (const toml::node& entry : *list)
        entries.emplace_back(*entry.as_table(), known, *faults_);
    } else if (has(key)) {
      report(key, fmt::format("{0} must be a list of tables, such as [[{0}]]", key));
    }
    return entries;
  }

 private:
  template <typename Number>
  static std::optional<Number> within(toml::node_view<const toml::node> node, Number min,
                                      Number max) {
    // toml++ would cast a float that no integer holds.
    constexpr double largest_whole = 1e18;
    if (!node.is_number() || !(std::abs(node.value_exact<double>().value_or(0)) <= largest_whole))
      return std::nullopt;
    const auto value = node.value<Number>();
    return value && *value >= min && *value <= max ? value : std::nullopt;
  }
  template <typename Number>
  static std::string range_in_words(std::string_view pattern, Number min, Number max) {
    return fmt::format(fmt::runtime(pattern),
                       std::is_integral_v<Number> ? "whole number" : "number", min, max);
  }
  template <typename Value>
  std::optional<Value> checked(std::string_view key, std::optional<Value> value,
                               std::string_view wanted) const {
    if (!value && has(key)) report(key, fmt::format("{} must be {}", key, wanted));
    return value;
  }

  const toml::table* table_;
  FaultList* faults_;
};

// Looks up the name under a key in one of the pack's lists.
template <typename Id, typename Named>
std::optional<Id> look_up(const Keys& keys, std::string_view key, std::string_view what,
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

std::optional<Vec> read_position(const Keys& keys, const Terrain& terrain) {
  if (keys.has("at") == keys.has("cell")) keys.report({}, "a place needs either at or cell");
  if (const auto at = keys.pair<double>("at", -max_map_reach, max_map_reach)) {
    return Vec{from_pixels((*at)[0]), from_pixels((*at)[1])};
  }
  const auto cell = keys.pair<std::int32_t>("cell", -max_map_reach, max_map_reach);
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
struct Actor {
  std::string name;
  Move held;
};

void read_place(const Keys& keys, Scenario& scenario, std::vector<Actor>& actors) {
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
    if (!name.empty() && find_named<std::size_t>(actors, name)) {
      keys.report("name", fmt::format(R"(there is a player "{}" already)", name));
    }
    actors.push_back({.name = name});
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
std::optional<Move> read_move(const Keys& keys, Move& held) {
  const auto direction = keys.pair<std::int32_t>("move", -1, 1);
  const auto jump = keys.flag("jump");
  if (direction) held.direction = {(*direction)[0], (*direction)[1]};
  if (jump) held.jump = *jump;
  return direction || jump ? std::optional(held) : std::nullopt;
}

std::optional<Attack> read_attack(const Keys& keys, const Pack& pack) {
  const auto skill = look_up<SkillId>(keys, "attack", "skill", pack.skills);
  const auto aim = keys.number<double>("aim", -360, 360);
  if (keys.has("aim") && !keys.has("attack")) keys.report("aim", "aim goes with attack");
  if (!skill) return std::nullopt;
  Attack attack{.skill = *skill};
  if (aim) attack.aim = wrapped({static_cast<std::int32_t>(std::lround(*aim * 10))});
  return attack;
}

void read_input(const Keys& keys, const Pack& pack, std::vector<Actor>& actors,
                std::vector<Event>& events) {
  keys.require({"player"});
  if (!keys.has("move") && !keys.has("jump") && !keys.has("attack") && !keys.has("pick")) {
    keys.report({}, "an input needs move, jump, attack or pick");
  }
  const auto index = look_up<std::size_t>(keys, "player", "player", actors);
  Move nobody;
  const auto player = static_cast<PlayerId>(index.value_or(0) + 1);
  if (const auto move = read_move(keys, index ? actors[*index].held : nobody))
    events.push_back({player, *move});
  if (const auto attack = read_attack(keys, pack)) events.push_back({player, *attack});
  if (keys.flag("pick") == true) events.push_back({player, Pick{}});
}

// What comes after the last tick is left out, so that `ticks` can cut a scenario short.
Tick read_tick(const Keys& keys) {
  keys.require({"tick"});
  return {keys.number<std::int32_t>("tick", 1, longest_match.count()).value_or(1)};
}

void read_script(const Keys& top, Scenario& scenario) {
  std::vector<Actor> actors;
  for (const Keys& keys : top.tables("place", {"kind", "name", "at", "cell"})) {
    read_place(keys, scenario, actors);
    if (scenario.setup.placements.size() > max_places || actors.size() > max_players) {
      keys.report(
          {}, fmt::format("the limit is {} places, and {} of players", max_places, max_players));
      return;
    }
  }
  std::multimap<Tick, Keys> inputs;
  for (const Keys& keys :
       top.tables("input", {"tick", "player", "move", "jump", "attack", "aim", "pick"})) {
    inputs.emplace(read_tick(keys), keys);
  }
  for (const auto& [tick, keys] : inputs)
    read_input(keys, *scenario.pack, actors, scenario.script[tick].inputs);
  for (const Keys& keys : top.tables("remove", {"tick", "name"})) {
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
  const Keys top(*table, {"pack", "map", "ticks", "seed", "bare", "place", "input", "remove"},
                 faults);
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
  const auto moment = scenario.script.find(world.tick + Ticks{1});
  if (moment == scenario.script.end()) return events;
  for (const auto& [name, place] : moment->second.removals) {
    const auto label =
        std::ranges::find_if(world.labels, [&, &wanted = name](const Label& candidate) {
          return candidate.name == wanted && find_entity(world, candidate.entity);
        });
    if (label == world.labels.end()) {
      return fail("{}", describe({place, fmt::format(R"(nothing is named "{}" at tick {})", name,
                                                     moment->first.number)}));
    }
    events.push_back({PlayerId::none, Remove{label->entity}});
  }
  events.insert(events.end(), moment->second.inputs.begin(), moment->second.inputs.end());
  return events;
}

}  // namespace fracas
