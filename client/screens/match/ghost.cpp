#include "client/screens/match/ghost.hpp"

#include <algorithm>
#include <cmath>

#include "client/scene/interpolation.hpp"
#include "proto/pack.pb.h"
#include "shared/base/diagnostics.hpp"

namespace fracas::screens {
namespace {

// A longer step between two ticks is a teleport.
constexpr Fixed longest_step = pixels(64);
// What the clock may be set back by, or the server's word of a finish come early.
constexpr std::int32_t clock_slack = ticks_per_second;

EntityState state_of(const Footprint& footprint, const Pack& pack) {
  return drawable({.position = footprint.position,
                   .flags = footprint.flags,
                   .kind = pack.player_kind,
                   .anchor = footprint.anchor},
                  pack);
}

}  // namespace

Ghost::Ghost(const std::filesystem::path& folder, SharedPack pack, MapId map)
    : pack_(std::move(pack)) {
  const auto& readouts = pack_->message->hud();
  const auto found = std::ranges::find_if(readouts, &proto::Readout::ghost);
  if (found == readouts.end()) return;
  stopwatch_ = static_cast<ReadoutId>(found - readouts.begin());
  file_ = trail_file(folder, *pack_, map);
  best_ = read_trail(file_);
}

void Ghost::update(const Scene& scene) {
  if (stopwatch_ == ReadoutId::none || !scene.own) return;
  follow(scene);
  for (const Outcome& outcome : scene.outcomes) {
    if (outcome.type == OutcomeType::run && outcome.actor.player == scene.own->id && started_)
      finish(*started_, outcome.amount);
  }
  if (const auto start = start_of_run(scene)) started_ = start;
}

std::optional<EntityState> Ghost::state_in(const Scene& scene) const {
  const auto start = start_of_run(scene);
  const double age = start ? scene.tick - start->number : -1;
  if (age < 0 || age + 1 >= static_cast<double>(best_.size())) return std::nullopt;
  const auto step = static_cast<std::size_t>(age);
  EntityState state = state_of(best_[step], *pack_);
  const Vec way = state_of(best_[step + 1], *pack_).position - state.position;
  if (squared(way) <= squared(longest_step)) state.velocity = way;
  state.flags = EntityFlags{number_of(state.flags) & ~number_of(EntityFlags::invincible)};
  return moved_on(state, age - std::floor(age));
}

std::optional<Tick> Ghost::start_of_run(const Scene& scene) const {
  const auto reading = std::ranges::find(scene.readings, stopwatch_, &Reading::readout);
  if (!scene.own || reading == scene.readings.end() || reading->value <= 0) return std::nullopt;
  return Tick{reading->value};
}

// Ticks that no scene showed are filled in along a straight line.
void Ghost::follow(const Scene& scene) {
  const auto character = std::ranges::find(scene.entities, scene.own->character, &EntityState::id);
  const Tick now{static_cast<std::int32_t>(scene.tick)};
  const std::int64_t missed = std::int64_t{now.number} - newest_.number;
  if (missed < -clock_slack || missed > std::int64_t{longest_trail}) recent_.clear();
  if (character == scene.entities.end() || (missed <= 0 && !recent_.empty())) return;

  const EntityState state = moved_on(*character, now.number - scene.tick);
  const EntityState before = recent_.empty() ? state : state_of(recent_.back(), *pack_);
  for (std::int64_t step = 1; !recent_.empty() && step < missed; ++step) {
    EntityState from = state;
    from.position = before.position;
    const double part = static_cast<double>(step) / static_cast<double>(missed);
    recent_.push_back({between(from, state, part).position, state.anchor, state.flags});
  }
  recent_.push_back({state.position, state.anchor, state.flags});
  newest_ = now;
  while (recent_.size() > longest_trail) recent_.pop_front();
}

void Ghost::finish(Tick start, std::int32_t ticks) {
  const std::int64_t since_start = std::int64_t{newest_.number} - start.number + 1;
  const std::int64_t length = std::int64_t{ticks} + 1;
  const bool was_followed =
      since_start > 0 && since_start <= std::ssize(recent_) && length <= since_start + clock_slack;
  if (ticks <= 0 || !was_followed || length > std::int64_t{longest_trail} ||
      (!best_.empty() && length >= std::ssize(best_)))
    return;
  best_.assign(recent_.end() - since_start, recent_.end());
  best_.resize(static_cast<std::size_t>(length), recent_.back());
  if (const auto saved = save(best_, file_); !saved)
    diagnostic(Severity::warning, {}, "the ghost is not saved: {}", saved.error().message);
}

}  // namespace fracas::screens
