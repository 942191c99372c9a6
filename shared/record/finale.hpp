// The last seconds of a match, small enough to send to everybody: a keyframe and the events that
// follow it, as a log's blocks. Whoever has the pack can play them again.
#pragma once

#include <deque>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "shared/base/result.hpp"
#include "shared/sim/event.hpp"
#include "shared/sim/world.hpp"

namespace fracas {

// A finale has at least this much, unless the match was shorter, and under a second more.
inline constexpr Ticks finale_length = std::chrono::seconds{2};
// A larger match has none, since everybody would be sent everybody's state at once.
inline constexpr std::size_t max_finale_players = 64;
inline constexpr std::size_t max_finale_bytes = 64 << 10;

struct Finale {
  World world;
  std::vector<std::vector<Event>> steps;
};

class FinaleRecorder {
 public:
  // Before each step.
  void record(const World& world, std::span<const Event> events);
  // Empty if there is none.
  [[nodiscard]] std::string finish() const;

 private:
  std::deque<Finale> seconds_;
};

// Any bytes are safe, and what it accepts is safe to step.
[[nodiscard]] Result<Finale> read_finale(std::string_view bytes, const Pack& pack);

}  // namespace fracas
