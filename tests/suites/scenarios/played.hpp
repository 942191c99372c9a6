// Plays a scenario, and answers questions about any tick of it.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <gmock/gmock.h>

#include "server/scenario/scenario.hpp"

namespace fracas {

using Spot = std::pair<double, double>;  // in px, to 0.01

class Played {
 public:
  // `drawing` becomes the map, in cells of 32 px: # solid, - platform, ^ spikes, ~ crumble, and
  // S the spawn point.
  static Played text(std::string_view toml, const std::vector<std::string>& drawing = {});
  // With winning and losing turned on, which a scenario's file can't do.
  static Played judged(std::string_view toml, const std::vector<std::string>& drawing = {});

  const Pack& pack() const { return *pack_; }
  const Kind& kind(std::string_view name) const;
  const World& world(int tick) const { return worlds_.at(static_cast<std::size_t>(tick)); }
  const Outcomes& outcomes() const { return outcomes_; }

  // Entities go by name, or by kind when they have none.
  std::vector<Entity> all(std::string_view name, int tick) const;
  Entity one(std::string_view name, int tick) const;
  Spot spot(std::string_view name, int tick) const;
  Cell cell(std::string_view name, int tick) const;
  Spot moved(std::string_view name, int from_tick, int to_tick) const;
  int score(std::string_view name, int tick) const;

  // A line for each outcome of a type: "TICK ACTOR>TARGET", or "TICK ACTOR" if it has no target.
  std::vector<std::string> story(OutcomeType type) const;
  // When those happened that have this name as their actor or target.
  std::vector<int> ticks(OutcomeType type, std::string_view name) const;

 private:
  Played(const std::filesystem::path& path, Switch judging);
  static Played written(std::string_view toml, const std::vector<std::string>& drawing,
                        Switch judging);
  std::string called(KindId kind, std::string_view name) const;

  SharedPack pack_;
  std::vector<World> worlds_;
  Outcomes outcomes_;
};

}  // namespace fracas
