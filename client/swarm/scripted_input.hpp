// How a swarm player plays: it runs without pause, turns and jumps every second or so, sweeps its
// aim, attacks twice a second and picks. It looks at nothing, so every run puts on the same load.
#pragma once

#include <cstdint>
#include <random>

#include "client/link/controls.hpp"

namespace fracas {

class ScriptedInput {
 public:
  ScriptedInput(std::uint32_t seed, std::uint32_t player, Instant now);

  [[nodiscard]] Controls controls(Instant now, SkillId weapon);

 private:
  int between(int low, int high);
  Instant in_a_second_or_so(Instant now);
  void turn(Instant now);

  std::minstd_rand random_;
  Direction direction_;
  Angle aim_at_turn_;
  int tenths_per_tick_ = 0;
  Instant turned_at_;
  Instant next_turn_at_;
  Instant next_jump_at_;
  Instant jump_until_;
  Instant next_attack_at_;
  Instant next_pick_at_;
};

}  // namespace fracas
