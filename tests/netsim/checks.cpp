#include "tests/netsim/checks.hpp"

#include <tuple>

#include "shared/sim/capture.hpp"
#include "shared/sim/queries.hpp"
#include "shared/wire/quantiser.hpp"
#include "shared/wire/snapshot_reader.hpp"

namespace fracas::netsim {
namespace {

Result<> check_version(const EntityVersion& version, const Snapshot& snapshot, const Pack& pack,
                       const World& world) {
  const Entity* entity = find_entity(world, version.id());
  if (!entity || !in_play(*entity)) return fail("entity {} is a ghost", number_of(version.id()));
  if (state_at(version, snapshot.room_tick, pack) !=
      quantised(state_of(*entity, world, pack), pack)) {
    return fail("entity {}, a {}, differs", number_of(version.id()), pack[entity->kind].name);
  }
  return {};
}

// All that tells one outcome from another and survives the wire.
auto key_of(const Outcome& outcome, const Pack& pack) {
  return std::tuple{pack.name,
                    outcome.type,
                    outcome.actor.entity,
                    outcome.target.entity,
                    outcome.amount,
                    quantum_of(pack).count_in(outcome.at.x),
                    quantum_of(pack).count_in(outcome.at.y)};
}

}  // namespace

Result<> check_view(const Link& link, const World& world) {
  const Snapshot& snapshot = *link.snapshot();
  const Pack& pack = *link.pack();
  for (const EntityVersion& version : snapshot.entities) {
    if (Result<> same = check_version(version, snapshot, pack, world); !same) return same;
  }
  const Player* own = find_player(world, link.player());
  if (snapshot.match_state.own !=
      (own ? std::optional{PlayerState{*own, character_of(world, *own)}} : std::nullopt)) {
    return fail("the own character differs");
  }
  const Player* followed = find_player(world, snapshot.match_state.followed);
  if (!followed) return {};
  const Box view = view_around(pack, world.match, character_of(world, *followed).position);
  for (const Entity& entity : world.entities) {
    if (in_play(entity) && (!own || entity.id != own->character) &&
        overlap(hitbox_of(pack, entity).bounds(), view) &&
        !std::ranges::binary_search(snapshot.entities, entity.id, {}, &EntityVersion::id)) {
      return fail("entity {} is in view and missing", number_of(entity.id));
    }
  }
  return {};
}

Result<> check_outcomes(const Peer& peer, const Tape& tape, std::size_t settled) {
  const PlayerId player = peer.link().player();
  struct Counts {
    int due = 0;
    int happened = 0;
    int shown = 0;
    int shown_in_play = 0;  // the tape has nothing of a warm-up, or of what follows a verdict
  };
  std::map<decltype(key_of({}, {})), Counts> counts;
  // Own attacks show as they were predicted, so only their number can be compared.
  Counts& own_uses = counts[key_of({.type = OutcomeType::use}, *peer.link().pack())];
  const auto counts_of = [&](const Outcome& outcome, const Pack& pack) -> Counts& {
    const bool is_own_use = outcome.type == OutcomeType::use && outcome.actor.player == player;
    return is_own_use ? own_uses : counts[key_of(outcome, pack)];
  };
  for (std::size_t i = 0; i < tape.outcomes.size(); ++i) {
    const Outcome& outcome = tape.outcomes[i];
    Counts& count = counts_of(outcome, *tape.packs[i]);
    ++count.happened;
    if (i >= tape.first_due && i < settled &&
        (outcome.actor.player == player || outcome.target.player == player))
      ++count.due;
  }
  int changes_of_pack = 0;
  for (std::size_t i = 0; i < peer.shown.size(); ++i) {
    Counts& count = counts_of(peer.shown[i], *peer.showings[i].pack);
    ++count.shown;
    if (peer.showings[i].in_play) ++count.shown_in_play;
    if (i > 0 && peer.showings[i].pack != peer.showings[i - 1].pack) ++changes_of_pack;
  }
  // One that the server refused, or that was lost with a connection, has rightly shown too. One
  // that was on its way while the pack changed shows in both worlds.
  own_uses.happened = static_cast<int>(peer.link().stats().attacks) + changes_of_pack;
  own_uses.shown_in_play = own_uses.shown;

  for (const auto& [key, count] : counts) {
    if (count.shown < count.due || count.shown_in_play > count.happened) {
      return fail(
          "an outcome of type {} by entity {} in {} happened {} times, was due {} and showed {}",
          index_of(std::get<1>(key)), number_of(std::get<2>(key)), std::get<0>(key), count.happened,
          count.due, count.shown);
    }
  }
  return {};
}

Result<> check_convergence(Simulation& simulation) {
  const std::size_t settled = simulation.tape.outcomes.size();
  std::map<std::pair<Phase, Tick>, World> worlds;
  simulation.run(2s);
  simulation.after_tick = [&] {
    worlds[{simulation.room().status().phase, simulation.world().tick}] = simulation.world();
  };
  simulation.run(1s);
  // Not in the first second of a world, which may take several snapshots to arrive.
  std::ignore = simulation.run_until([&] {
    return simulation.world().tick > Tick{} + 1s &&
           std::ranges::all_of(simulation.peers, [&](const Peer& peer) {
             return peer.link().snapshot() &&
                    peer.link().room_phase() == simulation.room().status().phase;
           });
  });
  simulation.after_tick = nullptr;

  for (std::size_t number = 1; const Peer& peer : simulation.peers) {
    const Link& link = peer.link();
    const auto check = [&]() -> Result<> {
      if (link.phase() != LinkPhase::playing) return fail("not playing {}", link.ending().words);
      if (link.stats().decode_errors > 0) return fail("a snapshot could not be applied");
      const auto world = worlds.find({link.room_phase(), link.snapshot()->match_state.tick});
      if (world == worlds.end()) return fail("its newest snapshot is old");
      return check_view(link, world->second).and_then([&] {
        return check_outcomes(peer, simulation.tape, settled);
      });
    };
    if (const Result<> held = check(); !held)
      return fail("peer {}, {} at tick {}: {}", number, name_of(link.room_phase()),
                  simulation.world().tick.number, held.error().message);
    ++number;
  }
  return {};
}

}  // namespace fracas::netsim
