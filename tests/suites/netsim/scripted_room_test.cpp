// A room whose pack has a script.
#include <gmock/gmock.h>

#include "shared/sim/queries.hpp"
#include "tests/suites/netsim/fixture.hpp"

namespace fracas::netsim {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::Each;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;
using testing::UnorderedElementsAre;

SharedPack ruled_by(const std::string& source, std::string_view mode = "race") {
  return altered(built_in(mode), [&](Pack& pack) { pack.script = {"rules.lua", source}; });
}

std::vector<PlaylistEntry> one_map_of(const SharedPack& pack) {
  return playlist_of(pack, std::span{pack->rotation}.first(1));
}

constexpr auto fails_soon = "function on_tick(match)\n assert(match.tick < 30, 'oops')\nend";

TEST(FailedScript, AbortsItsMatchSaysSoOnceAndIsTriedEverMoreRarely) {
  Simulation simulation({.playlist = one_map_of(ruled_by(fails_soon))});
  const Peer& peer = simulation.add_peer({});
  simulation.run(10s);
  EXPECT_THAT(simulation.tape.results,
              ElementsAre(Field(&MatchResult::ending, MatchEnding::aborted)));
  EXPECT_THAT(simulation.tape.notes,
              ElementsAre(AuthorNote{AuthorNote::Type::fault, "rules.lua:2: oops"}));
  // The cause is for the operator alone.
  EXPECT_THAT(heard_by(peer), ElementsAre(AllOf(HasSubstr("aborted"), HasSubstr("try in 0:15"),
                                                testing::Not(HasSubstr("oops")))));
  const Peer& late = simulation.add_peer({});
  simulation.run(1s);
  EXPECT_THAT(heard_by(late), ElementsAre(HasSubstr("script has failed")));

  // After waits of 15, 30 and 60 s; the next takes 120.
  simulation.run(200s);
  EXPECT_THAT(simulation.tape.results, SizeIs(4));
  simulation.room().start_now();
  simulation.run(5s);
  EXPECT_THAT(simulation.tape.results, SizeIs(5));
}

TEST(FailedScript, InItsFirstTickStillLeavesALogAndAResult) {
  Simulation simulation({.playlist = one_map_of(ruled_by("function on_start() error('no') end"))});
  simulation.add_peer({});
  simulation.run(10s);
  EXPECT_THAT(simulation.tape.calls, ElementsAre("begin", "finish"));
  EXPECT_THAT(simulation.tape.results, SizeIs(1));
}

TEST(FailedScript, HoldsUpNoOtherMatchOfThePlaylist) {
  std::vector<PlaylistEntry> playlist = one_map_of(ruled_by(fails_soon));
  playlist.push_back(one_map_of(built_in("orchard")).front());
  Simulation simulation({.playlist = playlist});
  simulation.add_peer({});
  simulation.run(10s);
  EXPECT_EQ(simulation.room().status().phase, Phase::playing);
  simulation.room().skip();
  simulation.run(4s);
  EXPECT_EQ(simulation.room().status().pack, "orchard");
  EXPECT_EQ(simulation.room().status().phase, Phase::playing);
  EXPECT_THAT(simulation.tape.notes, SizeIs(1));
}

constexpr auto all_on_one_team = R"(
  function on_join(match, player) player:set_team(match.teams[2]) player:set_score(player.id) end
  function on_tick(match) if match.tick == 1800 then match:finish(match.teams[2]) end end)";

TEST(ScriptPicksTeams, SoNeitherTheRoomNorAPlayerChangesThemAndEachIsRatedAlone) {
  Simulation simulation({.playlist = one_map_of(ruled_by(all_on_one_team, "infection"))});
  Peer& ada = join(simulation, {.name = "Ada"});
  join(simulation, {.name = "Bob"});
  join(simulation, {.name = "Cy"});
  ada.link().change_team(Team{1});
  EXPECT_FALSE(simulation.room().fix_team(ada.identity, Team{1}));
  ASSERT_TRUE(simulation.run_until([&] { return !simulation.tape.results.empty(); }, 40s));
  EXPECT_THAT(heard_by(ada), Contains(HasSubstr("picks the teams")));
  EXPECT_THAT(simulation.tape.results[0].scores, Each(Field(&FinalScore::team, Team{2})));
  EXPECT_THAT(simulation.tape.finishers,
              Each(AllOf(Field(&Finisher::won, true), Field(&Finisher::team, Team::none))));
  EXPECT_THAT(simulation.tape.finishers,
              UnorderedElementsAre(Field(&Finisher::beaten, 0), Field(&Finisher::beaten, 1),
                                   Field(&Finisher::beaten, 2)));
}

TEST(ScriptedResult, WinnerIsWhomTheScriptNamesWhateverTheScores) {
  Simulation simulation({.playlist = one_map_of(ruled_by(R"(
    function on_tick(match)
      if #match.players < 2 then return end
      match.players[1]:add_score(9)
      match:finish(match.players[2])
    end)",
                                                         "ctf"))});
  join(simulation, {.name = "Ada"});
  simulation.add_peer({.name = "Bob"});
  ASSERT_TRUE(simulation.run_until([&] { return !simulation.tape.results.empty(); }));
  EXPECT_EQ(simulation.tape.results[0].winner, "Bob");
  EXPECT_THAT(simulation.tape.finishers,
              Contains(AllOf(Field(&Finisher::name, "Bob"), Field(&Finisher::won, true),
                             Field(&Finisher::beaten, 1))));
}

constexpr auto times_everybody = R"(
  function on_tick(match)
    if match.tick % 120 ~= 0 then return end
    for _, player in ipairs(match.players) do player:record_time(player.bot and 50 or 70) end
  end)";

TEST(TimedRuns, ReachEveryRosterAndOnlyThoseOfPeopleAreReported) {
  Simulation simulation({.playlist = one_map_of(ruled_by(times_everybody)), .bots = 2});
  const Peer& watcher = simulation.add_peer({.spectate = true});
  const Peer& ada = join(simulation, {.name = "Ada"});
  simulation.run(3s);
  EXPECT_THAT(simulation.tape.runs, ElementsAre(AllOf(Field(&TimedRun::identity, ada.identity),
                                                      Field(&TimedRun::time, Ticks{70}),
                                                      Field(&TimedRun::tick, Tick{121}))));
  EXPECT_THAT(watcher.link().standings(), UnorderedElementsAre(Field(&Standing::best_time, 50),
                                                               Field(&Standing::best_time, 70)));
}

TEST(TimedRuns, OfAMatchThatWasTakenOverAreNotReported) {
  const SharedPack pack = ruled_by(times_everybody);
  Simulation simulation({.playlist = one_map_of(pack), .bots = 2});
  join(simulation, {.name = "Ada"}).link().leave();
  const World world = simulation.world();
  simulation.kill_server();
  simulation.start_server(Inheritance{pack, world, Inheritance::Way::take_over});
  Peer& bob = simulation.add_peer({.name = "Bob"});
  simulation.run(1s);
  bob.link().take_over(PlayerId::none);
  simulation.run(5s);
  EXPECT_EQ(bob.link().own()->best_time, 70);
  EXPECT_THAT(simulation.tape.runs, IsEmpty());
}

TEST(HookInARoom, IsLetGoWhenItsClientFallsSilentOrStartsAgain) {
  Simulation simulation({.playlist = one_map_of(built_in("race"))});
  const Peer& other = join(simulation);
  Peer& peer = join(simulation);
  const EntityId id = peer.link().own()->character;
  const auto is_held = [&] { return find_entity(simulation.world(), id)->hook_held != 0; };
  peer.hand = [](Peer&) { return Controls{.hook = true}; };
  ASSERT_TRUE(simulation.run_until(is_held));
  peer.frozen = true;
  simulation.run(400ms);
  EXPECT_FALSE(is_held());
  peer.frozen = false;
  ASSERT_TRUE(simulation.run_until(is_held));
  peer.hand = {};
  peer.controls = {};
  peer.restart();
  simulation.run(1s);
  EXPECT_TRUE(peer.link().own() && other.link().own());
  EXPECT_FALSE(is_held());
}

}  // namespace
}  // namespace fracas::netsim
