// How long a player has touched nothing.
#pragma once

#include <optional>
#include <utility>

#include "shared/sim/queries.hpp"

namespace fracas {

class IdleTimer {
 public:
  void touch() { touched_ = true; }
  void begin_match() { touched_at_.reset(); }

  // Adds a span of play, and returns the total. `commands` is how many the client has sent.
  Ticks advance(Ticks span, std::uint32_t commands, const Entity& character, Tick tick) {
    const bool has_pressed = std::exchange(commands_, commands) != commands;
    if (std::exchange(touched_, false) || has_pressed) {
      touched_at_ = tick;
      return idle_ = {};
    }
    // Somebody who fell while playing has nothing to touch until they are back.
    const bool is_waiting = !in_play(character) && touched_at_ >= character.born_at;
    return is_waiting ? idle_ : idle_ += span;
  }

 private:
  bool touched_ = false;
  std::uint32_t commands_ = 0;
  std::optional<Tick> touched_at_;
  Ticks idle_{};
};

}  // namespace fracas
