// A match with all of its inputs given, read from its TOML file.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "server/story/fields.hpp"
#include "shared/base/fault.hpp"
#include "shared/sim/step.hpp"

namespace fracas {

// A file that holds a compiled pack, as a log does. A scenario may name one as its pack.
inline constexpr std::string_view compiled_pack_extension = ".fracaspack";

// A long scenario goes on in further files: after match.toml come match.2.toml and so on.
inline constexpr std::size_t max_scenario_files = 1000;
[[nodiscard]] std::filesystem::path continuation_of(std::filesystem::path file, std::size_t number);

// It holds if an event, or something else at some tick, has all of these fields.
struct Expectation {
  enum class Subject { event, entity, team, match };

  Subject subject = Subject::event;
  replay::Fields fields;
  std::optional<std::int64_t> count;  // exactly so many have them; else any but none
  Place place;
  std::vector<std::string> variables;  // that are among the fields
};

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
  std::optional<World> world;  // to start from, in place of the setup
  Tick last_tick;
  bool runs_script = true;  // else the inputs hold its decisions
  std::map<Tick, TimedEvent> timeline;
  std::vector<Expectation> expectations;
  Faults warnings;  // of a map that it brings
};

// The error has a line for each fault.
[[nodiscard]] Result<Scenario> read_scenario(const std::filesystem::path& file);
// As if that file held the text.
[[nodiscard]] Result<Scenario> parse_scenario(std::string_view text,
                                              const std::filesystem::path& file);

[[nodiscard]] Opening opening_of(const Scenario& scenario);

// The events of the step that follows `world`. Fails if a removal names nothing in it.
[[nodiscard]] Result<std::vector<Event>> next_events(const Scenario& scenario, const World& world);

}  // namespace fracas
