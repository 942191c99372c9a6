#include "client/swarm/freshness.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace fracas {

void Freshness::sample(const Snapshot& snapshot, const Lens& lens) {
  if (!snapshot.facts.own || snapshot.facts.hold != Hold::none) return;
  const Vec own = snapshot.facts.own->character.position;
  movers_.clear();
  for (const Sighting& other : snapshot.sightings) {
    if (other.kind != lens.pack().player_kind || !other.is_moving()) continue;
    const Duration age = std::chrono::ceil<Duration>(snapshot.beat - other.since);
    movers_.push_back(
        {std::hypot(other.x - lens.rounded(own.x), other.y - lens.rounded(own.y)), age});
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
