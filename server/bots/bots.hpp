// Computer players. They stand outside the simulation and send the events that a person would, so
// a smarter bot never changes an old replay.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "shared/sim/world.hpp"

namespace fracas {

enum class BotLevel { easy, normal, hard };
inline constexpr std::array<std::string_view, 3> bot_level_names{"easy", "normal", "hard"};

// Plays every player of one match whose controller is a bot.
class Bots {
 public:
  Bots(SharedPack pack, MapId map, BotLevel level, std::uint64_t seed);
  Bots(Bots&&) noexcept;
  Bots& operator=(Bots&&) noexcept;
  ~Bots();

  // Gives one bot another level than the rest.
  void set_level(PlayerId player, BotLevel level);

  // Appends the bots' events for the next step. Call it once a tick.
  void think(const World& world, std::vector<Event>& events);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

// A different name for each number.
[[nodiscard]] std::string bot_name(std::uint32_t number);

}  // namespace fracas
