#include "client/link/prediction.hpp"

#include <algorithm>

#include "shared/sim/capture.hpp"
#include "shared/sim/queries.hpp"
#include "shared/sim/soundness.hpp"
#include "shared/sim/step.hpp"

namespace fracas {
namespace {

// A predicted projectile's id lies above all real ones and follows from its tick, so that it stays
// the same from one snapshot to the next.
EntityId first_predicted_id(Tick tick) {
  return EntityId{0xe000'0000 + static_cast<std::uint32_t>(tick.number) * 16};
}

// Only whether it is the viewer's own matters to prediction: one's own blast throws.
void give_source(Entity& projectile, const PlayerState& own, const Pack& pack) {
  if (pack[projectile.kind].role != Role::projectile || projectile.skill == SkillId::none) return;
  projectile.source = projectile.player == own.player.id ? own.character.id : projectile.id;
  projectile.source_kind = pack.player_kind;
}

}  // namespace

std::optional<Prediction> Prediction::from(const Snapshot& snapshot, const Pack& pack) {
  const MatchState& match_state = snapshot.match_state;
  if (!match_state.own) return std::nullopt;
  World world{.tick = match_state.tick,
              .match = match_state.match,
              .players = {match_state.own->player},
              .marches = match_state.marches,
              .crumbles = match_state.crumbles};
  world.match.next_entity = first_predicted_id(match_state.tick);
  for (const EntityVersion& version : snapshot.entities) {
    if (!is_predicted(pack[version.state.kind])) continue;
    const EntityState state = state_at(version, snapshot.room_tick, pack);
    give_source(world.entities.emplace_back(entity_of(state)), *match_state.own, pack);
  }
  world.entities.insert(
      std::ranges::lower_bound(world.entities, match_state.own->character.id, {}, &Entity::id),
      match_state.own->character);
  if (!check_soundness(world, pack)) return std::nullopt;
  return Prediction{pack, std::move(world), snapshot.room_tick};
}

Outcomes Prediction::step_with(World& world, const Command& command) const {
  std::vector<Event> events;
  append_events(command, player().id, events);
  world.match.next_entity =
      std::max(world.match.next_entity, first_predicted_id(world.tick + Ticks{1}));
  return predict(world, *pack_, events);
}

void Prediction::run_to(RoomTick room_tick, const CommandQueue& commands) {
  CommandQueue rest = commands;
  if (taken_) rest.skip_to(*taken_);
  while (room_tick_ < room_tick && !is_exhausted()) {
    room_tick_ = room_tick_ + Ticks{1};
    step_with(world_, rest.take(room_tick_));
  }
  taken_ = rest.taken();
}

Prediction::Guess Prediction::guess(const Command& draft) const {
  Guess guess{world_, {}};
  guess.outcomes = step_with(guess.world, draft);
  return guess;
}

}  // namespace fracas
