#include <gmock/gmock.h>

#include "server/room/match_cycle.hpp"
#include "shared/sim/queries.hpp"
#include "tests/suites/netsim/fixture.hpp"

namespace fracas::netsim {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::IsEmpty;

Phase phase_of(Simulation& simulation) { return simulation.room().status().phase; }

bool run_to(Simulation& simulation, Phase phase, Duration limit = 20s) {
  return simulation.run_until([&] { return phase_of(simulation) == phase; }, limit);
}

// Runs until it sees the room, whatever the phase.
Peer& enter(Simulation& simulation, LinkSettings settings = {}) {
  Peer& peer = simulation.add_peer(std::move(settings));
  simulation.run(500ms);
  return peer;
}

PlaylistEntry entry_of(std::string_view pack, MatchOptions options = {}) {
  return {built_in(pack), built_in(pack)->rotation, options};
}

std::string course_of(Simulation& simulation) {
  return simulation.room().status().pack + '/' + simulation.room().status().map;
}

void play_to_next_match(Simulation& simulation) {
  simulation.room().end_match();
  ASSERT_TRUE(run_to(simulation, Phase::results) && run_to(simulation, Phase::playing, 30s));
}

TEST(Phases, FollowEachOtherAndTheCountdownTakesThreeSeconds) {
  Simulation simulation({.playlist = playlist_of(built_in("arena")), .bots = 3});
  Peer& peer = simulation.add_peer({});
  peer.hand = restless_hand();
  ASSERT_TRUE(run_to(simulation, Phase::countdown));
  const Instant began = simulation.now();
  simulation.run(500ms);
  EXPECT_EQ(peer.link().countdown(), 3);
  const Vec shown_at = simulation.character(peer).position;
  EXPECT_THAT(simulation.tape.calls, IsEmpty());
  ASSERT_TRUE(run_to(simulation, Phase::playing));
  EXPECT_NEAR(std::chrono::duration<double>(simulation.now() - began).count(), 3, 0.02);
  EXPECT_EQ(simulation.character(peer).position, shown_at);
  EXPECT_THAT(simulation.tape.calls, ElementsAre("begin"));
  simulation.room().end_match();
  EXPECT_TRUE(run_to(simulation, Phase::results) && run_to(simulation, Phase::countdown));
}

TEST(Phases, AShortVisitOrASpectatorAloneMakesNoMatch) {
  Simulation simulation({.playlist = playlist_of(built_in("arena")), .bots = 4});
  enter(simulation, {.spectate = true});
  for (int visit = 0; visit < 20; ++visit) {
    Peer& visitor = simulation.add_peer({});
    simulation.run(visit < 10 ? 300ms : 2600ms);
    if (visit % 2 == 0) visitor.link().leave();
    simulation.run(50ms);
    // The others are killed, and their places are kept.
    visitor.cut_stream();
    visitor.frozen = true;
    simulation.run(1s);
  }
  simulation.run(10s);
  EXPECT_THAT(simulation.tape.calls, IsEmpty());
  EXPECT_EQ(course_of(simulation), "arena/meadow");
}

TEST(Phases, ASpectatorAloneKeepsNoMatchGoingUnlessBotsAreToPlayForThem) {
  for (const std::size_t min_players : {0U, 1U}) {
    Simulation simulation(
        {.playlist = playlist_of(built_in("arena")), .bots = 3, .min_players = min_players});
    enter(simulation, {.spectate = true});
    join(simulation).link().leave();
    simulation.run(1s);
    EXPECT_EQ(phase_of(simulation), min_players == 0 ? Phase::playing : Phase::waiting);
    EXPECT_EQ(simulation.tape.results.size(), min_players);
  }
}

TEST(Phases, WaitForEnoughPlayersAndForAllToBeReady) {
  Simulation simulation(
      {.playlist = playlist_of(built_in("arena")), .start = Start::when_ready, .min_players = 2});
  Peer& first = enter(simulation);
  first.link().set_ready(true);
  EXPECT_FALSE(run_to(simulation, Phase::countdown, 8s));
  Peer& second = enter(simulation);
  EXPECT_FALSE(run_to(simulation, Phase::countdown, 8s));
  EXPECT_THAT(second.link().standings(),
              ElementsAre(Field(&Standing::ready, true), Field(&Standing::ready, false)));
  second.link().set_ready(true);
  ASSERT_TRUE(run_to(simulation, Phase::countdown));
  first.link().set_ready(false);
  ASSERT_TRUE(run_to(simulation, Phase::waiting, 1s));
  simulation.room().start_now();
  ASSERT_TRUE(run_to(simulation, Phase::playing));

  simulation.room().end_match();
  ASSERT_TRUE(run_to(simulation, Phase::waiting));
  EXPECT_FALSE(run_to(simulation, Phase::countdown, 8s));
}

TEST(Phases, InEveryModesWarmUpPeopleMoveAndComeBackAndNoMonsterComes) {
  for (const std::string_view mode : mode_names) {
    const SharedPack pack = built_in(mode);
    Simulation simulation({.playlist = playlist_of(pack), .bots = 4, .start = Start::when_ready});
    Peer& peer = enter(simulation);
    const Vec at_first = simulation.character(peer).position;
    peer.hand = restless_hand();
    EXPECT_TRUE(simulation.run_until([&] {
      return simulation.character(peer).position.x != at_first.x;
    })) << mode;
    simulation.run(40s);
    EXPECT_TRUE(simulation.run_until([&] { return in_play(simulation.character(peer)); })) << mode;
    EXPECT_EQ(simulation.world().players.size(), 1) << mode;
    for (const Entity& entity : simulation.world().entities)
      EXPECT_NE((*pack)[entity.kind].role, Role::monster) << mode;
    EXPECT_THAT(simulation.tape.calls, IsEmpty());
  }
}

TEST(Phases, ADrainWaitsForNoMatchThatHasNotBegun) {
  Simulation simulation({.playlist = playlist_of(built_in("arena")), .start = Start::when_ready});
  Peer& peer = enter(simulation);
  simulation.room().drain();
  simulation.run(500ms);
  EXPECT_EQ(peer.link().ending().refusal, RefusalReason::draining);
}

TEST(Playlist, CrossesModesWithTheirOwnLimitsAndDropsNobody) {
  Simulation simulation({.playlist = {entry_of("arena", {.score_limit = 1}),
                                      entry_of("witch", {.time_limit = Tick{} + 2s})},
                         .bots = 6});
  Peer& peer = join(simulation);
  std::vector<std::string> played;
  while (played.size() < 4 && run_to(simulation, Phase::playing, 30s)) {
    played.push_back(course_of(simulation));
    ASSERT_TRUE(run_to(simulation, Phase::results, 40s));
  }
  EXPECT_THAT(played,
              ElementsAre("arena/meadow", HasSubstr("witch/"), "arena/keep", HasSubstr("witch/")));
  EXPECT_LT(std::ranges::max(simulation.tape.results[0].scores, {}, &FinalScore::score).score, 10);
  EXPECT_EQ(simulation.tape.results[1].length, 2s);
  EXPECT_EQ(peer.link().stats().resumes + peer.link().stats().decode_errors, 0);
}

TEST(Playlist, WithoutMonstersHasNone) {
  Simulation simulation(
      {.playlist = {entry_of("arena", {.variant = MatchOptions::Variant::no_monsters})}});
  join(simulation);
  simulation.run(30s);
  for (const Outcome& outcome : simulation.tape.outcomes) {
    EXPECT_TRUE(outcome.type != OutcomeType::spawn ||
                (*built_in("arena"))[outcome.actor.kind].role != Role::monster);
  }
}

TEST(Playlist, TheVoteOffersModesAndMapsWithSketches) {
  Simulation simulation({.playlist = {entry_of("arena"), entry_of("witch"), entry_of("orchard")}});
  Peer& peer = join(simulation);
  simulation.room().end_match();
  simulation.run(1s);
  const std::vector<BallotChoice>& ballot = peer.link().bulletin().ballot;
  ASSERT_GE(ballot.size(), 4);
  EXPECT_THAT((std::vector{ballot[0].pack, ballot[1].pack, ballot[2].pack}),
              ElementsAre("witch", "orchard", "arena"));
  EXPECT_THAT(ballot[2].sketch.cells,
              AllOf(Contains(Ground::solid), Contains(Ground::open), Contains(Ground::platform)));
  EXPECT_EQ(enter(simulation).link().bulletin().ballot.size(), ballot.size());
  peer.link().vote(2);
  ASSERT_TRUE(run_to(simulation, Phase::playing));
  EXPECT_EQ(course_of(simulation), "arena/keep");
  play_to_next_match(simulation);
  EXPECT_EQ(simulation.room().status().pack, "witch");
}

TEST(Playlist, KeepsItsPlaceThroughARestartOfTheMatchAndMovesOnWithASkip) {
  Simulation simulation({.playlist = {entry_of("trail"), entry_of("arena"), entry_of("witch")},
                         .start = Start::when_ready});
  enter(simulation);
  simulation.room().skip();
  simulation.room().start_now();
  ASSERT_TRUE(run_to(simulation, Phase::playing));
  simulation.room().restart();
  ASSERT_TRUE(run_to(simulation, Phase::playing));
  EXPECT_EQ(course_of(simulation), "arena/meadow");
  EXPECT_EQ(simulation.tape.results.at(0).ending, MatchEnding::aborted);
  simulation.room().skip();
  EXPECT_EQ(simulation.room().status().pack, "witch");
}

TEST(Pause, HoldsEverybodyUntilItEndsOrAllHaveLeft) {
  Simulation simulation({.playlist = playlist_of(built_in("arena"))});
  Peer& peer = join(simulation);
  simulation.room().pause(true);
  const Tick tick = simulation.world().tick;
  simulation.run(2s);
  EXPECT_EQ(simulation.world().tick, tick);
  EXPECT_EQ(peer.link().hold(), Hold::paused);
  peer.link().call_vote(Proposal::restart);
  simulation.run(1s);
  EXPECT_THAT(simulation.tape.results, IsEmpty());
  peer.link().leave();
  simulation.run(1s);
  join(simulation);
  EXPECT_EQ(phase_of(simulation), Phase::playing);
}

TEST(Tally, AddsUpAcrossMatchesAndGivesNothingForLeaving) {
  Simulation simulation({.playlist = playlist_of(peaceful(built_in("arena")))});
  Peer& stayer = join(simulation, {.name = "Ada"});
  Peer& quitter = join(simulation, {.name = "Bo"});
  play_to_next_match(simulation);
  quitter.link().leave();
  simulation.run(1s);
  play_to_next_match(simulation);
  simulation.room().restart();
  simulation.run(1s);
  using Line = EveningTally::Line;
  const auto line = [](const char* name, int points, int gained) {
    return AllOf(Field(&Line::name, name), Field(&Line::points, points),
                 Field(&Line::gained, gained));
  };
  EXPECT_EQ(stayer.link().bulletin().tally.matches, 2);
  EXPECT_THAT(stayer.link().bulletin().tally.lines,
              ElementsAre(line("Ada", 3, 2), line("Bo", 1, 0)));
  EXPECT_EQ(simulation.tape.evening.tally.lines.at(0).wins, 1);
  simulation.room().reset_tally();
  simulation.run(1s);
  EXPECT_THAT(stayer.link().bulletin().tally.lines, IsEmpty());
}

TEST(Tally, ForgetsWhoHasLongGone) {
  Tally tally;
  add_match(tally, std::vector<Finisher>{{{1}}});
  for (int match = 1; match < matches_in_tally_memory; ++match)
    add_match(tally, std::vector<Finisher>{{{2}}});
  EXPECT_EQ(tally.lines.size(), 2);
  add_match(tally, std::vector<Finisher>{{{2}}});
  EXPECT_EQ(tally.lines.size(), 1);
}

class LobbyTeams : public testing::Test {
 protected:
  Peer& enter_with(double strength) {
    Peer& peer = simulation.add_peer({});
    simulation.tape.accounts[peer.identity].strength = strength;
    simulation.run(500ms);
    return peer;
  }
  Team team_of(const Peer& peer) const { return simulation.character(peer).team; }
  void start() {
    simulation.room().start_now();
    ASSERT_TRUE(run_to(simulation, Phase::playing));
    simulation.run(10s);
  }

  Simulation simulation{
      {.playlist = playlist_of(built_in("arena-teams")), .bots = 4, .start = Start::when_ready}};
};

TEST_F(LobbyTeams, AreDealtByStrengthAndStayAsTheLobbyShowedThem) {
  // In order of coming, the two best would be together.
  const std::array peers{&enter_with(40), &enter_with(20), &enter_with(38), &enter_with(10)};
  const Team best = team_of(*peers[0]);
  for (int round = 0; round < 2; ++round) {
    EXPECT_EQ(team_of(*peers[0]), best);
    EXPECT_EQ(team_of(*peers[3]), best);
    EXPECT_NE(team_of(*peers[1]), best);
    EXPECT_NE(team_of(*peers[2]), best);
    if (round == 0) start();
  }
}

TEST_F(LobbyTeams, FriendsWhoChooseOnePlayTogetherAgainstTheBots) {
  Peer& first = enter_with(25);
  Peer& second = enter_with(25);
  second.link().change_team(team_of(first));
  simulation.run(500ms);
  start();
  EXPECT_EQ(team_of(second), team_of(first));
  EXPECT_EQ(simulation.world().players.size(), 4);
}

TEST_F(LobbyTeams, AModeratorsChoiceHoldsAgainstThePlayerAndTheBalance) {
  const std::array peers{&enter_with(1), &enter_with(2), &enter_with(3), &enter_with(4)};
  EXPECT_FALSE(simulation.room().fix_team(peers[0]->identity, Team{3}));
  start();
  for (std::size_t i = 0; i < 3; ++i)
    ASSERT_TRUE(simulation.room().fix_team(peers[i]->identity, Team{2}));
  peers[0]->link().change_team(Team{1});
  simulation.run(12s);
  EXPECT_THAT(
      (std::vector{team_of(*peers[0]), team_of(*peers[1]), team_of(*peers[2]), team_of(*peers[3])}),
      ElementsAre(Team{2}, Team{2}, Team{2}, Team{1}));
}

TEST(Members, GetTheReservedPlacesAndNoStrangerDoes) {
  Simulation simulation({.playlist = playlist_of(shooting_range()),
                         .max_players = 3,
                         .password = "pw",
                         .reserved_slots = 1});
  const auto knock = [&](UserRole role) {
    Peer& peer = simulation.add_peer({.password = "pw"});
    simulation.tape.accounts[peer.identity].role = role;
    simulation.run(500ms);
    return peer.link().ending().refusal;
  };
  EXPECT_EQ(knock(UserRole::none), std::nullopt);
  EXPECT_EQ(knock(UserRole::none), std::nullopt);
  EXPECT_EQ(knock(UserRole::none), RefusalReason::full);
  EXPECT_EQ(knock(UserRole::member), std::nullopt);
  EXPECT_EQ(knock(UserRole::admin), RefusalReason::full);
  simulation.peers.front().link().leave();
  simulation.run(500ms);
  EXPECT_EQ(knock(UserRole::none), std::nullopt);
}

TEST(Members, OnlyMayEnterTheirRoomAndOnlyWhileTheyAre) {
  Simulation simulation({.playlist = playlist_of(shooting_range()),
                         .members_only = true,
                         .motd = "Hello\n\nBe kind"});
  Peer& stranger = enter(simulation, {.spectate = true});
  EXPECT_THAT(stranger.link().ending().words,
              AllOf(HasSubstr("for members"), HasSubstr(to_hex(stranger.identity))));
  Peer& member = simulation.add_peer({});
  simulation.tape.accounts[member.identity].role = UserRole::member;
  ASSERT_TRUE(simulation.run_until_joined());
  EXPECT_THAT(heard_by(member), ElementsAre("Hello", "Be kind"));
  simulation.tape.accounts.clear();
  simulation.room().review_roles();
  simulation.run(500ms);
  EXPECT_EQ(member.link().ending().refusal, RefusalReason::members_only);
}

}  // namespace
}  // namespace fracas::netsim
