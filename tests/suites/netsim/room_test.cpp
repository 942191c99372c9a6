#include "shared/sim/queries.hpp"
#include "tests/suites/netsim/fixture.hpp"

namespace fracas::netsim {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

std::string map_of(const Peer& peer) {
  return (*peer.link().pack())[peer.link().scene()->match.map].name;
}

bool run_to_next_match(Simulation& simulation, const Peer& peer) {
  const std::uint32_t match = peer.link().match_number();
  const bool began = simulation.run_until(
      [&] {
        return peer.link().match_number() > match && peer.link().room_phase() == Phase::playing;
      },
      30s);
  simulation.run(500ms);
  return began;
}

TEST(Room, RefusesAWrongPasswordAndAFullRoomInPlainWords) {
  Simulation simulation({.playlist = playlist_of(shooting_range()),
                         .max_players = 1,
                         .max_spectators = 1,
                         .password = "sesame"});
  EXPECT_EQ(join(simulation, {.password = "Sesame"}).link().ending().words, "Wrong password.");
  EXPECT_TRUE(simulation.room().is_asleep());
  EXPECT_TRUE(join(simulation, {.password = "sesame"}).link().own());
  EXPECT_EQ(join(simulation, {.password = "sesame"}).link().ending().words, "The room is full.");
  const LinkSettings spectator{.password = "sesame", .spectate = true};
  EXPECT_EQ(join(simulation, spectator).link().phase(), LinkPhase::playing);
  EXPECT_EQ(join(simulation, spectator).link().ending().refusal, RefusalReason::full);
}

TEST(Room, MakesNamesVisibleAndDistinct) {
  Simulation simulation({.playlist = playlist_of(shooting_range())});
  for (const char* name : {"Ada", "A\u200bDA", "\u2800 ", "你好"}) join(simulation, {.name = name});
  simulation.run(500ms);
  const auto named = [](const char* name) { return Field(&Standing::name, name); };
  EXPECT_THAT(simulation.peers.front().link().standings(),
              ElementsAre(named("Ada"), named("ADA (2)"), named("Player"), named("你好")));
}

TEST(Room, BotsFillItGiveWayToPeopleAndComeBack) {
  Simulation simulation({.playlist = playlist_of(built_in("arena")), .max_players = 3, .bots = 3});
  Peer& first = join(simulation);
  simulation.run(500ms);
  const auto bots = [&] {
    return std::ranges::count(first.link().standings(), Controller::bot, &Standing::controller);
  };
  EXPECT_EQ(bots(), 2);
  Peer& second = join(simulation);
  join(simulation);
  simulation.run(500ms);
  EXPECT_EQ(bots(), 0);
  second.link().leave();
  simulation.run(500ms);
  EXPECT_EQ(bots(), 1);
  EXPECT_EQ(simulation.world().players.size(), 3);
}

TEST(Room, TeamChatReachesOnlyTheTeamAndNeverTheLog) {
  Simulation simulation({.playlist = playlist_of(built_in("arena-teams"))});
  Peer& speaker = join(simulation, {.name = "Ada"});
  Peer& rival = join(simulation);
  Peer& mate = join(simulation);
  Peer& spectator = join(simulation, {.spectate = true});
  speaker.link().chat("to \x1b all", false);
  speaker.link().chat("to us", true);
  simulation.run(500ms);
  EXPECT_THAT(heard_by(mate), ElementsAre("to all", "to us"));
  EXPECT_THAT(heard_by(rival), ElementsAre("to all"));
  EXPECT_THAT(heard_by(spectator), ElementsAre("to all"));
  EXPECT_THAT(simulation.tape.said, ElementsAre("to all"));
  EXPECT_EQ(rival.link().chat_lines().front().name, "Ada");
}

TEST(Room, LimitsChatAndTellsOnlyTheFlooder) {
  Simulation simulation({.playlist = playlist_of(shooting_range())});
  Peer& flooder = join(simulation);
  Peer& listener = join(simulation);
  for (int i = 0; i < 500; ++i) flooder.link().chat("spam", false);
  simulation.run(1s);
  EXPECT_EQ(heard_by(listener).size(), 5);
  EXPECT_THAT(heard_by(flooder), Contains(HasSubstr("too fast")));
  EXPECT_LE(heard_by(flooder).size(), 10);
}

TEST(Room, AMuteOutlastsLeaving) {
  Simulation simulation({.playlist = playlist_of(shooting_range())});
  Peer& peer = join(simulation);
  Peer& listener = join(simulation);
  simulation.room().mute(peer.identity, true);
  peer.link().leave();
  simulation.run(200ms);
  peer.restart();
  ASSERT_TRUE(simulation.run_until_joined());
  peer.link().chat("hello", false);
  simulation.room().say("quiet, please");
  simulation.run(500ms);
  EXPECT_THAT(heard_by(listener), ElementsAre("quiet, please"));
  EXPECT_THAT(heard_by(peer), Contains("You are muted."));
}

TEST(Room, AKickedPlayerIsToldWhyAndStaysAway) {
  Simulation simulation({.playlist = playlist_of(shooting_range())});
  Peer& peer = join(simulation);
  const std::chrono::sys_days until{std::chrono::year{2031} / 5 / 6};
  ASSERT_TRUE(
      simulation.room().dismiss(peer.link().player(), {RefusalReason::banned, "spam", until}));
  simulation.run(5s);
  EXPECT_EQ(peer.link().ending().words,
            "You are banned from this server until 2031-05-06 00:00 UTC: spam.");
  EXPECT_TRUE(simulation.room().is_asleep());
}

TEST(Room, APlayerMayChangeToATeamThatIsNoLarger) {
  Simulation simulation({.playlist = playlist_of(built_in("arena-teams"))});
  Peer& first = join(simulation);
  Peer& second = join(simulation);
  join(simulation);
  second.link().change_team(Team{1});
  simulation.run(500ms);
  EXPECT_EQ(simulation.character(second).team, Team{2});
  first.link().change_team(Team{2});
  simulation.run(500ms);
  EXPECT_EQ(simulation.character(first).team, Team{2});
  EXPECT_EQ(second.link().standings().front().team, Team{2});
}

TEST(Room, ASpectatorFollowsRoamsAndMayJoinIn) {
  const SharedPack pack = peaceful(built_in("arena"));
  Simulation simulation({.playlist = {{pack, {*find_named<MapId>(pack->maps, "continent")}}}});
  Peer& first = join(simulation);
  Peer& second = join(simulation);
  Peer& spectator = join(simulation, {.name = "Eve", .spectate = true});
  simulation.run(1s);
  EXPECT_EQ(spectator.link().followed(), first.link().player());
  EXPECT_THAT(first.link().spectators(), ElementsAre(Field(&Standing::name, "Eve")));

  spectator.link().follow(second.link().player());
  simulation.run(500ms);
  ASSERT_TRUE(drawn(spectator, second));
  EXPECT_EQ(spectator.link().scene()->focus.x, drawn_at(spectator, second).x);

  const Point home = point_of(simulation.character(first).position);
  const Point away{home.x + (home.x < 2500 ? 2400 : -2400), home.y};
  first.link().roam(away);  // which a player in play may not
  spectator.link().roam(away);
  simulation.run(500ms);
  EXPECT_FALSE(drawn(spectator, first));
  EXPECT_EQ(first.link().followed(), first.link().player());
  spectator.link().roam(home);
  simulation.run(500ms);
  EXPECT_TRUE(drawn(spectator, first));

  spectator.link().spectate(false);
  first.link().spectate(true);
  simulation.run(500ms);
  EXPECT_TRUE(spectator.link().own());
  EXPECT_FALSE(first.link().own());
}

TEST(Room, RotatesItsMapsUnlessAVoteSaysOtherwise) {
  Simulation simulation({.playlist = playlist_of(built_in("arena")), .bots = 2});
  Peer& peer = join(simulation);
  const PlayerId player = peer.link().player();
  simulation.room().end_match();
  ASSERT_TRUE(run_to_next_match(simulation, peer));
  EXPECT_EQ(map_of(peer), "keep");
  EXPECT_THAT(peer.link().bulletin().ballot, IsEmpty());

  simulation.room().end_match();
  simulation.run(1s);
  ASSERT_EQ(peer.link().bulletin().ballot.size(), 3);
  peer.link().vote(1);
  simulation.run(500ms);
  EXPECT_EQ(peer.link().bulletin().ballot[1].votes, 1);
  ASSERT_TRUE(run_to_next_match(simulation, peer));
  EXPECT_EQ(map_of(peer), "meadow");
  EXPECT_EQ(peer.link().own()->id, player);
  EXPECT_EQ(std::ranges::count(peer.shown, OutcomeType::end, &Outcome::type), 2);
  EXPECT_THAT(simulation.tape.calls, ElementsAre("begin", "finish", "begin", "finish", "begin"));
}

TEST(Room, ChangesMapAtOnceAndNamesTheMapsItHas) {
  Simulation simulation({.playlist = playlist_of(built_in("arena"))});
  Peer& peer = join(simulation);
  EXPECT_THAT(fault_in(simulation.room().change_map("moon")), HasSubstr("it has meadow, keep"));
  ASSERT_TRUE(simulation.room().change_map("pit"));
  simulation.run(500ms);
  EXPECT_EQ(map_of(peer), "pit");
  EXPECT_TRUE(drawn(peer, peer));
}

TEST(Room, ANewPackIsDownloadedForTheNextMatch) {
  Simulation simulation({.playlist = playlist_of(built_in("arena")), .bots = 2});
  Peer& peer = join(simulation, {}, bad_weather);
  peer.hand = restless_hand();
  simulation.room().configure({.playlist = playlist_of(built_in("invaders"))});
  simulation.run(1s);
  EXPECT_EQ(peer.link().pack()->name, "arena");
  simulation.room().end_match();
  ASSERT_TRUE(
      simulation.run_until([&] { return peer.link().phase() == LinkPhase::downloading; }, 30s));
  ASSERT_TRUE(simulation.run_until_joined(30s));
  EXPECT_EQ(peer.link().pack()->digest, built_in("invaders")->digest);
  EXPECT_TRUE(peer.cache.find(manifest_of(*built_in("invaders")).digest));
  EXPECT_EQ(peer.link().stats().decode_errors, 0);
  EXPECT_EQ(peer.link().stats().resumes, 0);
}

TEST(Room, ADamagedPackEndsTheLinkWithItsCause) {
  Simulation simulation({.playlist = playlist_of(
                             altered(built_in("trail"), [](Pack& pack) { pack.bytes = "junk"; }))});
  Peer& peer = simulation.add_peer({});
  peer.cache = {};
  simulation.run(1s);
  EXPECT_THAT(peer.link().ending().words, HasSubstr("The server's pack can't be used"));
}

TEST(Room, OnlyALonePlayerOfALocalMatchCanPause) {
  for (const bool may_pause : {false, true}) {
    Simulation simulation(
        {.playlist = playlist_of(built_in("arena")), .bots = 3, .local = may_pause});
    Peer& peer = join(simulation);
    peer.link().pause(true);
    simulation.run(500ms);
    const Tick tick = simulation.world().tick;
    simulation.run(90s);
    EXPECT_EQ(simulation.world().tick == tick, may_pause);
    EXPECT_EQ(peer.link().hold(), may_pause ? Hold::paused : Hold::none);
    join(simulation);
    simulation.run(500ms);
    EXPECT_EQ(peer.link().hold(), Hold::none);
  }
}

TEST(Room, HandsOutTheLastMatchsLogWithoutDisturbingPlay) {
  Simulation simulation({.playlist = playlist_of(built_in("arena"))});
  Peer& peer = join(simulation, {}, {.round_trip = 60ms, .udp_down = false});
  std::optional<Result<DownloadedLog>> log;
  const auto has_come = [&] { return (log = peer.link().take_log()).has_value(); };
  peer.link().request_log();
  ASSERT_TRUE(simulation.run_until(has_come));
  EXPECT_EQ(log->error().message, "No match has ended here yet.");

  ASSERT_TRUE(simulation.room().change_map("keep"));
  peer.link().request_log();
  ASSERT_TRUE(simulation.run_until([&] { return simulation.tape.logs_wanted.size() == 1; }));
  std::string bytes(1'000'003, '\0');
  for (char& byte : bytes) byte = static_cast<char>(simulation.random.next());
  simulation.room().supply_log(SavedLog{"../../a b.fracaslog", bytes});
  const std::uint64_t snapshots = peer.link().stats().snapshots;
  const Instant began = simulation.now();
  ASSERT_TRUE(simulation.run_until(has_come));
  EXPECT_TRUE((*log)->bytes == bytes);
  EXPECT_EQ((*log)->name, "a-b.fracaslog");
  EXPECT_GE(peer.link().stats().snapshots - snapshots, (simulation.now() - began) / 34ms - 1);

  simulation.room().configure({.playlist = playlist_of(built_in("arena")), .log_download = false});
  peer.link().request_log();
  ASSERT_TRUE(simulation.run_until(has_come));
  EXPECT_THAT(log->error().message, HasSubstr("does not hand out"));
}

TEST(Room, DrainsOnceTheMatchIsOver) {
  Simulation simulation({.playlist = playlist_of(built_in("arena"))});
  Peer& peer = join(simulation);
  simulation.room().drain();
  EXPECT_EQ(join(simulation).link().ending().refusal, RefusalReason::draining);
  simulation.run(5s);
  EXPECT_EQ(peer.link().phase(), LinkPhase::playing);
  simulation.room().end_match();
  simulation.run(20s);
  EXPECT_EQ(peer.link().ending().refusal, RefusalReason::draining);
  EXPECT_TRUE(simulation.room().is_asleep());
}

TEST(Room, InATakenOverMatchJoinersChooseACharacterAndBotsPlayTheRest) {
  const SharedPack pack = built_in("arena");
  World world;
  {
    Simulation original({.playlist = playlist_of(pack), .bots = 3});
    join(original, {.name = "Ada"});
    join(original, {.name = "Bob"});
    original.run(2s);
    world = original.world();
  }
  Simulation simulation({.playlist = playlist_of(pack)});
  simulation.start_server({{pack, world, Inheritance::Way::take_over}});
  EXPECT_TRUE(simulation.room().is_asleep());
  Peer& peer = simulation.add_peer({.name = "Ada"});
  simulation.run(2s);
  ASSERT_TRUE(peer.link().may_choose());
  EXPECT_EQ(simulation.world(), world);
  const std::vector<Standing>& standings = peer.link().standings();
  const PlayerId ada = std::ranges::find(standings, "Ada", &Standing::name)->player;

  peer.link().take_over(ada);
  simulation.run(1s);
  EXPECT_FALSE(peer.link().may_choose());
  EXPECT_EQ(peer.link().own()->character, find_player(world, ada)->character);
  EXPECT_EQ(name_of(simulation.world(), peer.link().own()->character), "Ada");
  const auto is = [](Controller controller) { return Field(&Player::controller, controller); };
  EXPECT_THAT(
      simulation.world().players,
      UnorderedElementsAre(is(Controller::person), is(Controller::bot), is(Controller::bot)));
  EXPECT_TRUE(join(simulation, {.lean = true}).link().own());
  EXPECT_EQ(simulation.world().players.size(), 3);
}

TEST(Packs, ARequestThatCrossesANewOfferDoesNoHarm) {
  Simulation simulation({.playlist = playlist_of(built_in("arena"))});
  Peer& peer = simulation.add_peer({}, {.round_trip = 400ms, .bits_per_second = 4'000'000});
  peer.cache = {};
  ASSERT_TRUE(simulation.run_until(
      [&] { return peer.link().pack_transfer().value_or(Transfer{}).received > 100'000; }));
  simulation.room().configure({.playlist = playlist_of(built_in("witch"))});
  simulation.room().skip();
  ASSERT_TRUE(simulation.run_until_joined(30s));
  ASSERT_EQ(peer.link().phase(), LinkPhase::playing) << peer.link().ending().words;
  EXPECT_EQ(peer.link().pack()->digest, built_in("witch")->digest);
}

}  // namespace
}  // namespace fracas::netsim
