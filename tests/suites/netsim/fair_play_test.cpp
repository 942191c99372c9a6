#include <gmock/gmock.h>

#include "shared/sim/queries.hpp"
#include "shared/sim/soundness.hpp"
#include "tests/suites/netsim/fixture.hpp"

namespace fracas::netsim {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::UnorderedElementsAre;

// Plays on from the room's world with a change to it, by way of a restart.
void rig(Simulation& simulation, const SharedPack& pack,
         const std::function<void(World&)>& change) {
  World world = simulation.world();
  change(world);
  simulation.kill_server();
  simulation.start_server({{pack, world, Inheritance::Way::resume, simulation.tape.owners}});
  simulation.run(3s);
}

enum class Absence { spectating, leaving, leaving_across_a_restart, another_window };

class ComingBack : public testing::TestWithParam<Absence> {
 protected:
  static void go_and_return(Simulation& simulation, Peer& peer,
                            const std::function<void()>& meanwhile = {}) {
    const PlayerId player = peer.link().player();
    const SharedPack pack = peer.link().pack();
    GetParam() == Absence::spectating ? peer.link().spectate(true) : peer.link().leave();
    simulation.run(500ms);
    ASSERT_FALSE(find_player(simulation.world(), player));
    ASSERT_EQ(fault_in(check_soundness(simulation.world(), *pack)), "");
    if (GetParam() == Absence::leaving_across_a_restart) rig(simulation, pack, [](World&) {});
    if (meanwhile) meanwhile();
    GetParam() == Absence::spectating ? peer.link().spectate(false)
                                      : peer.restart(GetParam() == Absence::another_window ? 1 : 0);
    ASSERT_TRUE(simulation.run_until([&] { return peer.link().own() != nullptr; }));
  }

  static void set_hp(Simulation& simulation, const Peer& peer, int hp) {
    const PlayerId id = peer.link().player();
    rig(simulation, peer.link().pack(), [&](World& world) {
      find_player(world, id)->score = 42;
      character_of(world, *find_player(world, id)).hp = hp;
    });
  }
};

TEST_P(ComingBack, HealsNothingAndKeepsScoreAndPlace) {
  Simulation simulation({.playlist = playlist_of(peaceful(built_in("arena")))});
  Peer& peer = join(simulation);
  join(simulation);
  set_hp(simulation, peer, 1);
  const Vec place = simulation.character(peer).position;
  go_and_return(simulation, peer);
  EXPECT_EQ(simulation.character(peer).hp, 1);
  EXPECT_EQ(simulation.character(peer).position, place);
  EXPECT_FALSE(is_invincible(simulation.character(peer), simulation.world().tick));
  EXPECT_EQ(peer.link().own()->score, 42);
}

TEST_P(ComingBack, InWitchWaitsForTheNextWaveAndNoLonger) {
  Simulation simulation({.playlist = playlist_of(altered(built_in("witch"), [](Pack& pack) {
                           pack.rules.invincibility = 1h;
                         }))});
  Peer& peer = join(simulation);
  join(simulation);
  set_hp(simulation, peer, 0);
  go_and_return(simulation, peer);
  simulation.run(200ms);
  EXPECT_EQ(simulation.character(peer).hp, 0);
  go_and_return(simulation, peer, [&] {
    ASSERT_TRUE(
        simulation.run_until([&] { return simulation.world().match.waves_begun > 1; }, 60s));
  });
  EXPECT_EQ(simulation.character(peer).hp, 3);
}

TEST_P(ComingBack, InDescentIsNoWayToSurvive) {
  Simulation simulation({.playlist = playlist_of(built_in("descent")), .bots = 5});
  Peer& peer = join(simulation);
  join(simulation);
  simulation.run(3500ms);
  ASSERT_GT(simulation.character(peer).hp, 0);
  go_and_return(simulation, peer);
  simulation.run(200ms);
  EXPECT_EQ(simulation.character(peer).hp, 0);
}

INSTANTIATE_TEST_SUITE_P(After, ComingBack,
                         testing::Values(Absence::spectating, Absence::leaving,
                                         Absence::leaving_across_a_restart,
                                         Absence::another_window));

TEST(Windows, OfOneUserAreTwoPlayersUnderOneMuteAndOneAlias) {
  Simulation simulation({.playlist = playlist_of(shooting_range())});
  Peer& first = join(simulation, {.name = "Ada"});
  Peer& second = simulation.add_peer({.name = "Bo", .window = 1});
  second.identity = first.identity;
  ASSERT_TRUE(simulation.run_until_joined());
  Peer& listener = join(simulation);
  second.link().chat("before", false);
  simulation.run(500ms);
  simulation.room().mute(first.identity, true);
  second.link().chat("after", false);
  simulation.run(500ms);
  EXPECT_EQ(simulation.world().players.size(), 3);
  ASSERT_THAT(heard_by(listener), ElementsAre("before"));
  EXPECT_EQ(listener.link().chat_lines()[0].alias, listener.link().standings()[0].alias);
  EXPECT_NE(listener.link().standings()[0].alias, listener.link().standings()[2].alias);
}

TEST(Alias, OutlastsLeavingAndAChangeOfMatch) {
  Simulation simulation({.playlist = playlist_of(built_in("arena"))});
  Peer& listener = join(simulation);
  Peer& pest = join(simulation, {.spectate = true});
  simulation.run(500ms);
  const std::uint64_t alias = listener.link().spectators().at(0).alias;
  pest.link().leave();
  simulation.run(500ms);
  ASSERT_TRUE(simulation.room().change_map("keep"));
  pest.restart();
  ASSERT_TRUE(simulation.run_until_joined());
  pest.link().chat("again", false);
  simulation.run(500ms);
  EXPECT_NE(alias, 0);
  EXPECT_EQ(listener.link().chat_lines().back().alias, alias);
}

TEST(Idle, APlayerWhoTouchesNothingWatchesAndFreesThePlace) {
  Simulation simulation(
      {.playlist = playlist_of(built_in("arena")), .max_players = 2, .idle_time = 20s});
  Peer& active = join(simulation);
  active.hand = restless_hand();
  Peer& idler = join(simulation);
  idler.controls.aim = Point{};  // which turns the character when it is knocked about
  simulation.run(19s);
  EXPECT_TRUE(idler.link().own());
  simulation.run(3s);
  EXPECT_TRUE(idler.link().is_idle() && !idler.link().own());
  EXPECT_TRUE(active.link().own());
  const Peer& newcomer = simulation.add_peer({});
  EXPECT_TRUE(simulation.run_until([&] { return newcomer.link().own() != nullptr; }));
}

TEST(Idle, ARoomWithNobodyElseSleepsUntilAKeyIsPressed) {
  Simulation simulation({.playlist = playlist_of(built_in("arena")), .bots = 3, .idle_time = 5s});
  Peer& peer = join(simulation);
  ASSERT_TRUE(simulation.run_until([&] { return simulation.room().is_asleep(); }, 20s));
  simulation.run(1s);
  const Tick tick = simulation.world().tick;
  const NetStats before = peer.link().stats();
  simulation.run(5min);
  EXPECT_TRUE(simulation.room().is_asleep());
  EXPECT_EQ(simulation.world().tick, tick);
  EXPECT_EQ(peer.link().phase(), LinkPhase::playing);
  EXPECT_EQ(peer.link().stats().bytes_up, before.bytes_up);

  peer.link().spectate(false);
  peer.hand = restless_hand();
  simulation.run(8s);
  EXPECT_TRUE(peer.link().own() && !peer.link().is_idle());
  EXPECT_GT(simulation.world().tick, tick + 7s);
  EXPECT_EQ(peer.link().stats().resumes, 0);
  EXPECT_FALSE(peer.link().stats().on_stream);
}

TEST(Idle, ASleepingRoomLetsGoOfAClosedWindowAndCanBeDrained) {
  Simulation simulation({.playlist = playlist_of(built_in("arena")), .idle_time = 2s});
  Peer& closed = join(simulation);
  Peer& left_open = join(simulation);
  ASSERT_TRUE(simulation.run_until([&] { return simulation.room().is_asleep(); }));
  closed.cut_stream();
  closed.frozen = true;
  simulation.run(1s);
  EXPECT_EQ(simulation.room().occupants().size(), 1);
  EXPECT_TRUE(simulation.room().is_asleep());
  simulation.room().drain();
  simulation.run(1s);
  EXPECT_EQ(left_open.link().ending().refusal, RefusalReason::draining);
}

TEST(Idle, IsNotWhoFellWhilePlayingAndHasToWait) {
  const SharedPack pack =
      altered(built_in("descent"), [](Pack& descent) { descent.rules.goal = Goal::score; });
  Simulation simulation({.playlist = playlist_of(pack), .idle_time = 30s});
  Peer& peer = join(simulation);
  peer.hand = restless_hand();
  ASSERT_TRUE(simulation.run_until([&] { return simulation.character(peer).hp == 0; }, 2min));
  peer.hand = {};
  simulation.run(1min);
  EXPECT_TRUE(peer.link().own());
}

TEST(Stopped, WithItsServerAGameGoesOnPausedOrNot) {
  for (const bool paused : {false, true}) {
    Simulation simulation(
        {.playlist = playlist_of(built_in("arena")), .bots = 3, .idle_time = 60s, .local = true});
    Peer& peer = join(simulation);
    peer.link().pause(paused);
    simulation.run(1s);
    const Tick tick = simulation.world().tick;
    peer.next_frame_at += 70s;
    simulation.stall_server(70s);
    simulation.run(71s);
    peer.link().pause(false);
    simulation.run(2s);
    EXPECT_EQ(peer.link().phase(), LinkPhase::playing);
    EXPECT_TRUE(peer.link().own());
    EXPECT_GT(simulation.world().tick, tick + 1s);
    EXPECT_THAT(simulation.tape.calls, ElementsAre("begin"));
  }
}

std::ptrdiff_t size_of(const Simulation& simulation, Team team) {
  const World& world = simulation.world();
  return std::ranges::count(world.players, team,
                            [&](const Player& player) { return character_of(world, player).team; });
}

TEST(Teams, AreEvenSoonAfterOneOfThemLeavesAndThatCostsNoLife) {
  Simulation simulation({.playlist = playlist_of(peaceful(built_in("arena-teams")))});
  for (int i = 0; i < 6; ++i) join(simulation);
  for (Peer& peer : simulation.peers) {
    if (simulation.character(peer).team == Team{2}) peer.link().leave();
  }
  simulation.run(10s);
  EXPECT_EQ(size_of(simulation, Team{1}), 2);
  EXPECT_EQ(size_of(simulation, Team{2}), 1);
  EXPECT_THAT(simulation.world().players, testing::Each(Field(&Player::falls, 0)));
}

TEST(Teams, ABotMakesUpForAPersonWhoChangesSide) {
  Simulation simulation({.playlist = playlist_of(peaceful(built_in("arena-teams"))), .bots = 6});
  Peer& peer = join(simulation);
  const Team other{3 - number_of(simulation.character(peer).team)};
  peer.link().change_team(other);
  simulation.run(1s);
  EXPECT_EQ(simulation.character(peer).team, other);
  EXPECT_EQ(size_of(simulation, other), 3);
}

TEST(Names, ThatLookAlikeAreToldApart) {
  using Pair = std::pair<std::string, std::string>;
  for (const auto& [first, twin] : {Pair{"Bill", "BiII"},
                                    {"Bill", "BILL"},
                                    {"Bill", "Bi11"},
                                    {"BOB", "B0B"},
                                    {"modern", "modem"},
                                    {"Ada B", "AdaB"},
                                    {"Ada B", "Ａｄａ Ｂ"},
                                    {"Ada B", "Аdа В"}}) {
    Simulation simulation({.playlist = playlist_of(shooting_range())});
    for (const std::string& name : {first, twin, std::string{"Billy"}})
      join(simulation, {.name = name});
    const auto named = [](const std::string& name) { return Field(&Occupant::name, name); };
    EXPECT_THAT(simulation.room().occupants(),
                ElementsAre(named(first), named(twin + " (2)"), named("Billy")));
  }
}

Peer& join_from(Simulation& simulation, std::uint8_t address, LinkSettings settings = {}) {
  Peer& peer = simulation.add_peer(std::move(settings));
  peer.address.ip = IpAddress::v4({192, 0, 2, address});
  simulation.run(500ms);
  return peer;
}

TEST(OneAddress, MayFillARoomAndGivesWayToOthersDownToHalf) {
  Simulation simulation(
      {.playlist = playlist_of(shooting_range()), .max_players = 32, .max_spectators = 1});
  for (int i = 0; i < 32; ++i) ASSERT_TRUE(join_from(simulation, 1).link().own());
  Peer& newest = simulation.peers.back();
  EXPECT_EQ(join_from(simulation, 1).link().ending().refusal, RefusalReason::full);
  for (std::uint8_t other = 2; other < 18; ++other)
    EXPECT_TRUE(join_from(simulation, other).link().own());
  EXPECT_EQ(join_from(simulation, 99).link().ending().refusal, RefusalReason::full);
  EXPECT_FALSE(newest.link().own());
  EXPECT_THAT(heard_by(newest), Contains(HasSubstr("went to a newcomer")));
  EXPECT_TRUE(simulation.peers.front().link().own());
}

TEST(OneAddress, KeepsARoomWithAPassword) {
  Simulation simulation(
      {.playlist = playlist_of(shooting_range()), .max_players = 3, .password = "x"});
  for (int i = 0; i < 3; ++i) join_from(simulation, 1, {.password = "x"});
  EXPECT_EQ(join_from(simulation, 2, {.password = "x"}).link().ending().refusal,
            RefusalReason::full);
}

TEST(Results, HaveAllWhoPlayedAndTellHowTheMatchEnded) {
  Simulation simulation({.playlist = playlist_of(built_in("arena-teams"))});
  Peer& stayer = join(simulation, {.name = "Ada"});
  Peer& quitter = join(simulation, {.name = "Bo"});
  join(simulation, {.name = "Eve", .spectate = true}).link().leave();
  quitter.link().leave();
  simulation.run(500ms);
  simulation.room().end_match();
  simulation.run(500ms);
  ASSERT_TRUE(simulation.room().change_map("keep"));
  simulation.run(4s);
  ASSERT_TRUE(simulation.room().change_map("pit"));
  simulation.run(4s);
  stayer.link().leave();
  simulation.run(500ms);

  const auto ended = [](MatchEnding ending, Verdict verdict) {
    return AllOf(Field(&MatchResult::ending, ending), Field(&MatchResult::verdict, verdict));
  };
  ASSERT_THAT(simulation.tape.results,
              ElementsAre(ended(MatchEnding::decided, Verdict::drawn),
                          ended(MatchEnding::aborted, Verdict::undecided),
                          ended(MatchEnding::abandoned, Verdict::undecided)));
  EXPECT_THAT(
      simulation.tape.results[0].scores,
      UnorderedElementsAre(
          FinalScore{"Ada", stayer.identity, Team{1}},
          FinalScore{.name = "Bo", .identity = quitter.identity, .team = Team{2}, .left = true}));
  EXPECT_THAT(simulation.tape.results[2].scores, ElementsAre(Field(&FinalScore::left, true)));
  EXPECT_THAT(simulation.tape.owners, testing::IsEmpty());
}

}  // namespace
}  // namespace fracas::netsim
