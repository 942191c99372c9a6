// What people are told of their own play: on the scoreboard, and at the verdict.
#include <gmock/gmock.h>

#include "shared/record/finale.hpp"
#include "shared/sim/queries.hpp"
#include "tests/suites/netsim/fixture.hpp"

namespace fracas::netsim {
namespace {

// Its bolt is the one weapon, and each bolt hits once at most.
Controls fire_bolts(Peer& peer) {
  const Scene* scene = peer.link().scene();
  if (!scene || !scene->own) return {};
  const Pack& pack = *peer.link().pack();
  Controls controls{.attack = pack[pack.player_kind].weapons.front()};
  for (const EntityState& entity : scene->entities) {
    const Role role = pack[entity.kind].role;
    if (entity.id != scene->own->character && (role == Role::monster || role == Role::player))
      controls.aim = point_of(entity.position);
  }
  return controls;
}

TEST(Debrief, TellsEachPersonTheirOwnAccuracyAndEverybodyTheFinale) {
  Simulation simulation({.playlist = playlist_of(built_in("arena")), .bots = 6});
  Peer& ada = simulation.add_peer({});
  Peer& watcher = simulation.add_peer({.spectate = true});
  ASSERT_TRUE(simulation.run_until_joined());
  ada.hand = fire_bolts;
  simulation.run(40s);
  simulation.room().end_match();
  simulation.run(1s);

  const Debrief debrief = ada.link().take_debrief();
  const Outcomes& outcomes = simulation.tape.outcomes;
  const Marksmanship own = debrief.marksmanship.value();
  EXPECT_GT(own.hits, 0);
  EXPECT_LT(own.hits, own.uses);
  EXPECT_EQ(own.uses, count_deeds(outcomes, OutcomeType::use, ada.link().player()));
  EXPECT_EQ(own.hits, count_deeds(outcomes, OutcomeType::hit, ada.link().player()));

  const Debrief watched = watcher.link().take_debrief();
  EXPECT_FALSE(watched.marksmanship);
  EXPECT_EQ(watched.finale, debrief.finale);
  Finale finale = read_finale(debrief.finale, *built_in("arena")).value();
  for (const auto& events : finale.steps) step(finale.world, *built_in("arena"), events);
  EXPECT_EQ(finale.world.tick, simulation.world().match.ended_at);
  EXPECT_EQ(finale.world.match.winner, simulation.world().match.winner);

  int all_monsters = 0;
  for (const Standing& standing : watcher.link().standings()) {
    const auto monsters = std::ranges::count_if(outcomes, [&](const Outcome& outcome) {
      return outcome.type == OutcomeType::defeat && outcome.actor.player == standing.player &&
             (*built_in("arena"))[outcome.target.kind].role == Role::monster;
    });
    EXPECT_EQ(standing.monsters, monsters) << standing.name;
    all_monsters += standing.monsters;
  }
  EXPECT_GT(all_monsters, 0);
}

}  // namespace
}  // namespace fracas::netsim
