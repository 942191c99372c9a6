// A rough model of a walker in the air, in whole cells, from which routes get their leaps.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>

#include "shared/pack/zone.hpp"

namespace fracas::bots {

inline constexpr std::int32_t deepest_drop = 24;  // rows
inline constexpr std::int32_t widest_leap = 18;   // columns, and rows upward

// A body in the air, as cells from where it set out.
struct Flight {
  std::int32_t right = 0;
  std::int32_t up = 0;
  bool rising = false;
  std::int32_t columns_flown = 0;
  DoorSet doors = 0;   // that must have been open on its way
  DoorSet opened = 0;  // by the zones that it was in last

  static constexpr std::int32_t across = 2 * widest_leap + 1;
  static constexpr std::size_t states = std::size_t{2} * across * (widest_leap + deepest_drop + 1);
  std::size_t state() const {
    const std::int32_t cell = (up + deepest_drop) * across + right + widest_leap;
    return static_cast<std::size_t>(cell) * 2 + (rising ? 1 : 0);
  }
};

// How far a walker gets with some jumps, after a jump pad's launch if any, with something to spare.
class JumpReach {
 public:
  JumpReach(const Walk& walk, Vec cell_size, std::int32_t jumps, Vec launch);

  // Queues the cells that a flight can go on to. Moving up or down is free and goes to the front;
  // moving sideways goes to the back.
  void fly_on(const Flight& flight, std::deque<Flight>& flights) const;

 private:
  std::int32_t rows() const;
  // When it is back down to `rows_up` above its start.
  std::int32_t columns(std::int32_t rows_up) const;

  double gravity_;
  double columns_per_tick_;
  double row_height_;
  double rise_time_ = 0;
  double height_ = 0;
  std::int32_t heading_;  // 0 if it may go either way
};

}  // namespace fracas::bots
