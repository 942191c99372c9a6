#include "shared/sim/systems/lag_compensation.hpp"

#include <algorithm>
#include <ranges>

namespace fracas {

LagCompensation::LagCompensation(const Step& step, Ticks rewind) : step_(step) {
  const std::vector<Trace>& history = step.world.history;
  const auto ticks = std::min<std::ptrdiff_t>(rewind.count(), std::ssize(history) - 1);
  if (ticks <= 0) return;
  for (const Trace& trace : history | std::views::reverse | std::views::take(ticks)) {
    strayed_ += trace.stride();
  }
  trace_ = &history.rbegin()[ticks];
  seen_ = step.world.tick - Ticks{ticks + 1};
}

std::optional<Vec> LagCompensation::position_of(const Entity& target) const {
  if (!trace_ || !is_rewindable(step_.pack[target.kind])) return target.position;
  if (target.born_at > seen_) return std::nullopt;
  return trace_->position_of(target.id);
}

}  // namespace fracas
