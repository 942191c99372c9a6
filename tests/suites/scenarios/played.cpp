#include "tests/suites/scenarios/played.hpp"

#include <cmath>
#include <stdexcept>

#include "tests/support/folders.hpp"
#include "tests/support/must.hpp"

namespace fracas {
namespace {

Spot spot_of(Vec point) {
  return {std::round(to_pixels(point.x) * 100) / 100, std::round(to_pixels(point.y) * 100) / 100};
}

// Its layers are hidden, so it needs no tileset.
std::string tiled_map_of(const std::vector<std::string>& drawing) {
  const std::string size =
      fmt::format(R"(width="{}" height="{}")", drawing[0].size(), drawing.size());
  std::string map =
      fmt::format(R"(<map orientation="orthogonal" {} tilewidth="32" tileheight="32">)", size);
  for (const auto& [mark, name] :
       {std::pair{'#', "solid"}, {'-', "platform"}, {'^', "spikes"}, {'~', "crumble"}}) {
    map += fmt::format(R"(<layer name="{}" visible="0" {}><data encoding="csv">)", name, size);
    for (const std::string& row : drawing) {
      for (const char cell : row) map += cell == mark ? "1," : "0,";
    }
    map += "</data></layer>";
  }
  for (std::size_t row = 0; row < drawing.size(); ++row) {
    const std::size_t column = drawing[row].find('S');
    if (column == std::string::npos) continue;
    map += fmt::format(R"(<objectgroup><object type="spawn" x="{}" y="{}"/></objectgroup>)",
                       32 * column + 16, 32 * row + 16);
  }
  return map + "</map>";
}

}  // namespace

Played::Played(const std::filesystem::path& path, Switch judging) {
  Scenario scenario = must(read_scenario(path));
  if (judging == Switch::on) scenario.setup.judging = judging;
  pack_ = scenario.pack;
  auto [world, opening] = start_match(*pack_, scenario.setup);
  outcomes_ = opening;
  worlds_.push_back(world);
  while (world.tick < scenario.last_tick) {
    const Outcomes outcomes = step(world, *pack_, must(next_events(scenario, world)));
    outcomes_.insert(outcomes_.end(), outcomes.begin(), outcomes.end());
    worlds_.emplace_back(world).history = std::vector<Trace>();
  }
}

Played Played::written(std::string_view toml, const std::vector<std::string>& drawing,
                       Switch judging) {
  const ScratchFolder folder;
  if (!drawing.empty()) folder.write("drawn.tmx", tiled_map_of(drawing));
  const std::string_view map = drawing.empty() ? "" : "map = 'drawn.tmx'\n";
  return {folder.write("scenario.toml", fmt::format("{}{}", map, toml)), judging};
}

Played Played::text(std::string_view toml, const std::vector<std::string>& drawing) {
  return written(toml, drawing, Switch::off);
}

Played Played::judged(std::string_view toml, const std::vector<std::string>& drawing) {
  return written(toml, drawing, Switch::on);
}

const Kind& Played::kind(std::string_view name) const {
  return pack()[find_named<KindId>(pack().kinds, name).value()];
}

std::string Played::called(KindId kind, std::string_view name) const {
  if (kind == KindId::none) return "";
  return name.empty() ? pack()[kind].name : std::string(name);
}

std::vector<Entity> Played::all(std::string_view name, int tick) const {
  std::vector<Entity> found;
  for (const Entity& entity : world(tick).entities) {
    if (called(entity.kind, name_of(world(tick), entity.id)) == name) found.push_back(entity);
  }
  return found;
}

Entity Played::one(std::string_view name, int tick) const {
  const std::vector<Entity> found = all(name, tick);
  if (found.size() == 1) return found.front();
  throw std::runtime_error(fmt::format("{} are called {} at tick {}", found.size(), name, tick));
}

Spot Played::spot(std::string_view name, int tick) const {
  return spot_of(one(name, tick).position);
}

Cell Played::cell(std::string_view name, int tick) const {
  return pack()[world(tick).match.map].terrain.cell_at(one(name, tick).position);
}

Spot Played::moved(std::string_view name, int from_tick, int to_tick) const {
  return spot_of(one(name, to_tick).position - one(name, from_tick).position);
}

int Played::score(std::string_view name, int tick) const {
  return find_player(world(tick), one(name, tick).player)->score;
}

std::vector<std::string> Played::story(OutcomeType type) const {
  std::vector<std::string> lines;
  for (const Outcome& outcome : outcomes_) {
    if (outcome.type != type) continue;
    const std::string target = called(outcome.target.kind, outcome.target.name);
    lines.push_back(fmt::format("{} {}{}{}", outcome.tick.number,
                                called(outcome.actor.kind, outcome.actor.name),
                                target.empty() ? "" : ">", target));
  }
  return lines;
}

std::vector<int> Played::ticks(OutcomeType type, std::string_view name) const {
  std::vector<int> found;
  for (const Outcome& outcome : outcomes_) {
    const bool takes_part = called(outcome.actor.kind, outcome.actor.name) == name ||
                            called(outcome.target.kind, outcome.target.name) == name;
    if (outcome.type == type && takes_part) found.push_back(outcome.tick.number);
  }
  return found;
}

}  // namespace fracas
