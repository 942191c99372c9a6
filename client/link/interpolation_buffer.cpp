#include "client/link/interpolation_buffer.hpp"

#include <algorithm>
#include <cmath>

#include "client/scene/interpolation.hpp"
#include "shared/sim/capture.hpp"
#include "shared/sim/queries.hpp"

namespace fracas {
namespace {

// Covers the longest interpolation several times over.
constexpr std::size_t kept_samples = 24;
// In ticks. When the snapshots run out, going on for a moment looks better than a halt and a jump.
constexpr double longest_extrapolation = 3;

}  // namespace

void InterpolationBuffer::add(const Snapshot& snapshot, const Pack& pack) {
  const MatchState& match_state = snapshot.match_state;
  const auto room_tick = static_cast<double>(snapshot.room_tick.number);
  while (!samples_.empty() && samples_.back().room_tick >= room_tick) samples_.pop_back();
  if (samples_.size() == kept_samples) samples_.pop_front();

  std::vector<EntityState>& entities =
      samples_.emplace_back(Sample{room_tick, to_pixels(match_state.match.view_top)}).entities;
  entities.reserve(snapshot.entities.size() + 1);
  for (const EntityVersion& version : snapshot.entities) {
    entities.push_back(state_at(version, snapshot.room_tick, pack));
  }
  if (match_state.own && in_play(match_state.own->character)) {
    entities.insert(
        std::ranges::lower_bound(entities, match_state.own->character.id, {}, &EntityState::id),
        state_of(match_state.own->character, {.tick = match_state.tick}, pack));
  }
}

double InterpolationBuffer::covered(double room_tick) const {
  return std::clamp(room_tick, samples_.front().room_tick,
                    samples_.back().room_tick + longest_extrapolation);
}

double InterpolationBuffer::draw(double room_tick, std::vector<EntityState>& entities) const {
  const auto later = std::ranges::upper_bound(samples_, room_tick, {}, &Sample::room_tick);
  const Sample& from = *std::prev(later);
  if (later == samples_.end()) {
    for (const EntityState& state : from.entities) {
      entities.push_back(moved_on(state, room_tick - from.room_tick));
    }
    return from.view_top;
  }
  const Sample& to = *later;
  const double part = (room_tick - from.room_tick) / (to.room_tick - from.room_tick);
  blend(from.entities, to.entities, part, entities);
  return std::lerp(from.view_top, to.view_top, part);
}

}  // namespace fracas
