#include "client/link/foresight.hpp"

#include <algorithm>

#include "shared/sim/soundness.hpp"
#include "shared/sim/step.hpp"

namespace fracas {
namespace {

// A foreseen projectile's id lies above all real ones and follows from its tick, so that it stays
// the same from one snapshot to the next.
EntityId first_foreseen_id(Tick tick) {
  return EntityId{0xe000'0000 + static_cast<std::uint32_t>(tick.number) * 16};
}

// Only whether it is the viewer's own matters to prediction: one's own blast throws.
void give_source(Entity& projectile, const Own& own, const Pack& pack) {
  if (pack[projectile.kind].role != Role::projectile || projectile.skill == SkillId::none) return;
  projectile.source = projectile.player == own.player.id ? own.character.id : projectile.id;
  projectile.source_kind = pack.player_kind;
}

}  // namespace

std::optional<Foresight> Foresight::from(const Snapshot& snapshot, const Lens& lens) {
  const Facts& facts = snapshot.facts;
  if (!facts.own) return std::nullopt;
  World world{.tick = facts.tick,
              .match = facts.match,
              .players = {facts.own->player},
              .marches = facts.marches,
              .crumbles = facts.crumbles};
  world.match.next_entity = first_foreseen_id(facts.tick);
  for (const Sighting& sighting : snapshot.sightings) {
    if (!lens.is_foreseen(sighting.kind)) continue;
    give_source(world.entities.emplace_back(lens.entity_of(sighting, facts.tick, snapshot.beat)),
                *facts.own, lens.pack());
  }
  world.entities.insert(
      std::ranges::lower_bound(world.entities, facts.own->character.id, {}, &Entity::id),
      facts.own->character);
  if (!check_soundness(world, lens.pack())) return std::nullopt;
  return Foresight{lens.pack(), std::move(world), snapshot.beat};
}

Outcomes Foresight::step_with(World& world, const Command& command) const {
  std::vector<Event> events;
  append_events(command, player().id, events);
  world.match.next_entity =
      std::max(world.match.next_entity, first_foreseen_id(world.tick + Ticks{1}));
  return predict(world, *pack_, events);
}

void Foresight::run_to(Beat beat, const CommandQueue& commands) {
  CommandQueue rest = commands;
  if (taken_) rest.skip_to(*taken_);
  while (beat_ < beat && !is_exhausted()) {
    beat_ = beat_ + Ticks{1};
    step_with(world_, rest.take(beat_));
  }
  taken_ = rest.taken();
}

Foresight::Guess Foresight::guess(const Command& draft) const {
  Guess guess{world_, {}};
  guess.outcomes = step_with(guess.world, draft);
  return guess;
}

}  // namespace fracas
