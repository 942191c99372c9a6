// Outcomes on their way to a client.
#pragma once

#include <cstdint>
#include <vector>

#include "shared/pack/pack.hpp"
#include "shared/state/outcome.hpp"
#include "shared/wire/bits.hpp"
#include "shared/wire/room_tick.hpp"

namespace fracas {

struct TimedOutcome {
  RoomTick room_tick;
  Outcome outcome;
};

// Places and angles are rounded, and the tick is left out. So is a player's name, which the roster
// has, unless the outcome may be the first or the last that a client hears of them.
void write_outcome(const Outcome& outcome, const Pack& pack, BitWriter& bits);
// What it gives is safe to show, unless the reader has failed.
[[nodiscard]] Outcome read_outcome(const Pack& pack, BitReader& bits);

// The outcomes that one player must see exactly once. They are numbered, repeated until they are
// acknowledged, and outlast a connection.
class ReliableOutcomes {
 public:
  // Past this the oldest go unseen. Nobody who is absent for the grace period gathers so many.
  static constexpr std::size_t capacity = 2048;

  const std::vector<TimedOutcome>& waiting() const { return waiting_; }
  std::uint32_t first_number() const { return first_number_; }

  void push(RoomTick room_tick, const Outcome& outcome);
  // Forgets those with a number below `number`.
  void forget_before(std::uint32_t number);
  void clear() { forget_before(first_number_ + static_cast<std::uint32_t>(waiting_.size())); }

 private:
  std::vector<TimedOutcome> waiting_;
  std::uint32_t first_number_ = 0;
};

}  // namespace fracas
