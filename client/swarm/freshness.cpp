#include "client/swarm/freshness.hpp"

#include <algorithm>
#include <ranges>

namespace fracas {

void Freshness::sample(const Snapshot& snapshot, const Pack& pack) {
  if (!snapshot.match_state.own || snapshot.match_state.hold != Hold::none) return;
  const Vec own = snapshot.match_state.own->character.position;
  movers_.clear();
  for (const EntityVersion& other : snapshot.entities) {
    if (other.state.kind != pack.player_kind || other.state.velocity == Vec{}) continue;
    const Duration age = std::chrono::ceil<Duration>(snapshot.room_tick - other.since);
    movers_.push_back({squared(other.state.position - own), age});
    oldest_ = std::max(oldest_, age);
  }
  const auto nearest = movers_ | std::views::take(nearest_count);
  std::ranges::nth_element(movers_, nearest.end(), {}, &Mover::distance);
  for (const Mover& mover : nearest) nearest_total_ += mover.age;
  nearest_seen_ += std::ssize(nearest);
}

Duration Freshness::of_nearest() const {
  return nearest_total_ / std::max<std::int64_t>(nearest_seen_, 1);
}

}  // namespace fracas
