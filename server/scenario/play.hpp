// Plays a scenario, and holds what happens against its expectations.
#pragma once

#include <filesystem>
#include <functional>
#include <vector>

#include "server/scenario/scenario.hpp"

namespace fracas {

// Finding what came nearest to an expectation is costly, and the first failures tell the most.
inline constexpr std::size_t max_explained_failures = 20;

struct ScenarioResult {
  World world;  // at the last tick
  std::size_t failed = 0;
  // The earliest of those that failed, each with its tick, the expected and the actual value.
  Faults failures;
};

// Is told each line that the script prints, with the tick of the world that it saw.
using ScriptOutput = std::function<void(Tick, const std::string&)>;

// It writes the match to `log`, unless that is empty. `progress` is told of each tick.
[[nodiscard]] Result<ScenarioResult> play_scenario(const Scenario& scenario,
                                                   const std::filesystem::path& log = {},
                                                   const std::function<void(Tick)>& progress = {},
                                                   const ScriptOutput& printed = {});

}  // namespace fracas
