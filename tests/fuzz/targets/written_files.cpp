// The files that people write and pass on: maps, packs, scenarios and a server's config.
#include "server/content/map_info.hpp"
#include "server/content/packs.hpp"
#include "server/ops/config/config.hpp"
#include "server/scenario/from_log.hpp"
#include "server/scenario/play.hpp"
#include "tests/fuzz/targets/targets.hpp"
#include "tests/fuzz/targets/workbench.hpp"
#include "tests/support/logs/matches.hpp"

namespace fracas::fuzz {
namespace {

// Within one input, it parts a map from its tileset, and that from its template.
constexpr char next_file = '\f';

std::string_view take_file(std::string_view& input) {
  const std::string_view file = input.substr(0, input.find(next_file));
  input.remove_prefix(std::min(file.size() + 1, input.size()));
  return file;
}

Fate play_if_it_compiles(const PackChoice& choice) {
  const Result<ChosenPack> chosen = open_pack(choice);
  if (!chosen) return Fate::refused;
  simulate(chosen->pack, chosen->rotation.front());
  return Fate::accepted;
}

}  // namespace

Fate feed_tiled(std::string_view input) {
  const bool json = input.starts_with('{');
  const auto map = put_on_workbench(json ? "fuzzed.tmj" : "fuzzed.tmx", take_file(input));
  put_on_workbench(json ? "fuzzed.tsj" : "fuzzed.tsx", take_file(input));
  put_on_workbench(json ? "fuzzed.tj" : "fuzzed.tx", take_file(input));
  if (!read_map_info(map)) return Fate::refused;
  // A pack that steps from cell to cell never gets a finer grid of terrain.
  play_if_it_compiles({put_on_workbench("pack.toml", sample("yard.toml")), {map}});
  play_if_it_compiles({put_on_workbench("pack.toml", sample("course.toml")), {map}});
  return play_if_it_compiles({put_on_workbench("pack.toml", sample("grid.toml")), {map}});
}

Seeds tiled_seeds() {
  return {
      sample("yard.tmx"), sample("foreign.tmx"), sample("course.tmx"),
      sample("endless.tmx") + next_file + sample("endless.tsx") + next_file + sample("endless.tx"),
      sample("cellar.tmj") + next_file + sample("cellar.tsj") + next_file + sample("cellar.tj")};
}

Fate feed_pack(std::string_view input) {
  put_on_workbench("pack.toml", sample("yard.toml"));
  std::filesystem::create_directory(workbench() / "heir");
  const bool extends = input.starts_with("extends");
  return play_if_it_compiles({put_on_workbench(extends ? "heir/pack.toml" : "pack.toml", input)});
}

Seeds pack_seeds() {
  Seeds seeds{sample("heir.toml")};
  for (const char* name : sample_pack_names) seeds.push_back(sample(name));
  return seeds;
}

Fate feed_scenario(std::string_view input) {
  Result<Scenario> scenario = read_scenario(put_on_workbench("fuzzed.toml", input));
  if (!scenario) return Fate::refused;
  const Tick first = scenario->world ? scenario->world->tick : Tick{};
  scenario->last_tick = std::min(scenario->last_tick, first + Ticks{60});
  const Result<ScenarioResult> result = play_scenario(*scenario);
  if (!result) return Fate::refused;
  demand_resumable(result->world, *scenario->pack);
  return Fate::accepted;
}

Seeds scenario_seeds() {
  // And one that starts from a whole world.
  const auto log = workbench() / "seed.fracaslog";
  record_match(log, 100, sample_packs().front());
  must(write_scenario(must(MatchLog::open(log)), Tick{90}, Tick{100}, workbench() / "seed.toml"));
  std::string moment = bytes_of(workbench() / "seed.toml");
  const std::string_view pack = "seed.fracaspack";
  return {sample("scenario.toml"), moment.replace(moment.find(pack), pack.size(), ".")};
}

Fate feed_config(std::string_view input) {
  const auto config = load_config({.file = put_on_workbench("server.toml", input)});
  if (!config) return Fate::refused;
  demand(!config->rooms.empty() && config->rooms.size() <= most_rooms, "a server has rooms");
  return Fate::accepted;
}

Seeds config_seeds() {
  return {bytes_of(source_folder() / "deploy/server.toml"), sample("server.toml")};
}

}  // namespace fracas::fuzz
