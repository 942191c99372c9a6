// A scenario's `[[input]]`: every event that can enter the simulation, read and written.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "shared/sim/world.hpp"
#include "shared/toml/reader.hpp"

namespace fracas {

// Inputs are read, or written, in the order of their ticks: a player is known by name once they
// have joined, and what they hold carries over.
class InputCodec {
 public:
  explicit InputCodec(const Pack& pack) : pack_(&pack) {}

  // False if another has that name already, and keeps it.
  bool add_player(PlayerId player, const std::string& name, Move held = {});
  void add_players_of(const World& world);

  void read(const TomlReader& keys, std::vector<Event>& events);
  // The keys of one input; empty for an event that can do nothing.
  [[nodiscard]] std::string write(const Event& event, Tick tick);

 private:
  PlayerId read_player(const TomlReader& keys) const;
  void read_play(const TomlReader& keys, PlayerId player, std::vector<Event>& events);
  void read_arrival(const TomlReader& keys, PlayerId player, std::vector<Event>& events);
  std::string write_action(const Event& event);

  struct KnownPlayer {
    std::string name;  // empty if it goes by its number
    Move held;
  };

  const Pack* pack_;
  std::map<PlayerId, KnownPlayer> players_;
  std::map<std::string, PlayerId> named_;
};

}  // namespace fracas
