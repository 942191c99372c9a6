// Prediction: the own character and all that moves predictably, run ahead of the newest snapshot
// with the simulation's own code.
#pragma once

#include <optional>

#include "shared/wire/command.hpp"
#include "shared/wire/snapshot_reader.hpp"

namespace fracas {

class Prediction {
 public:
  // With no word from the server for longer, a guess is worse than standing still.
  static constexpr Ticks furthest{60};

  // Nothing if there is no character, or the snapshot is no world that can be stepped.
  static std::optional<Prediction> from(const Snapshot& snapshot, const Pack& pack);

  // Steps on to `room_tick`, as the server will with these commands.
  void run_to(RoomTick room_tick, const CommandQueue& commands);

  struct Guess {
    World world;
    Outcomes outcomes;
  };
  // One step further, with a command that may still change.
  Guess guess(const Command& draft) const;

  RoomTick room_tick() const { return room_tick_; }
  bool is_exhausted() const { return room_tick_ >= start_ + furthest; }
  const World& world() const { return world_; }
  const Player& player() const { return world_.players.front(); }
  const Entity& character() const { return character_of(world_, player()); }

 private:
  Prediction(const Pack& pack, World world, RoomTick room_tick)
      : pack_(&pack), world_(std::move(world)), start_(room_tick), room_tick_(room_tick) {}

  Outcomes step_with(World& world, const Command& command) const;

  const Pack* pack_;
  World world_;
  RoomTick start_;
  RoomTick room_tick_;
  std::optional<std::uint32_t> taken_;  // how many commands the steps so far have used
};

}  // namespace fracas
