// A scripted match, read from its TOML file. To play one:
//
//   Opening opening = start_match(*scenario.pack, scenario.setup);
//   while (opening.world.tick < scenario.last_tick)
//     step(opening.world, *scenario.pack, *next_events(scenario, opening.world));
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "shared/base/fault.hpp"
#include "shared/sim/step.hpp"

namespace fracas {

struct Scenario {
  // Entities get their ids as the match runs, so a removal goes by name.
  struct Removal {
    std::string name;
    Place place;
  };
  struct TimedEvent {
    std::vector<Removal> removals;
    std::vector<Event> inputs;
  };

  SharedPack pack;
  Setup setup;
  Tick last_tick;
  std::map<Tick, TimedEvent> script;
};

// The error has a line for each fault.
[[nodiscard]] Result<Scenario> read_scenario(const std::filesystem::path& file);

// The events of the step that follows `world`. Fails if a removal names nothing in it.
[[nodiscard]] Result<std::vector<Event>> next_events(const Scenario& scenario, const World& world);

}  // namespace fracas
