#include <set>

#include "tests/suites/netsim/fixture.hpp"

namespace fracas::netsim {
namespace {

constexpr std::array<Weather, 4> broken_udp{
    {{.round_trip = 150ms, .udp_up = false},
     {.round_trip = 150ms, .udp_down = false},
     {.round_trip = 150ms, .udp_up = false, .udp_down = false},
     {.round_trip = 150ms, .largest_datagram = 40}}};

// Whether a press of the peer's moves its character on the server, and the peer sees that.
bool is_in_control(Simulation& simulation, Peer& peer) {
  const Fixed x = simulation.character(peer).position.x;
  const std::uint64_t snapshots = peer.link().stats().snapshots;
  peer.controls.direction.x = x < pixels(200) ? 1 : -1;
  simulation.run(500ms);
  peer.controls = {};
  simulation.run(500ms);
  return magnitude(simulation.character(peer).position.x - x) > pixels(80) &&
         peer.link().stats().snapshots >= snapshots + 28;
}

TEST(Connection, JoinsOverTcpWithinThreeSecondsWhateverIsWrongWithUdp) {
  for (const Weather& weather : broken_udp) {
    Simulation simulation({.playlist = playlist_of(shooting_range())});
    Peer& peer = simulation.add_peer({}, weather);
    ASSERT_TRUE(simulation.run_until([&] { return peer.link().stats().on_stream; }, 3s));
    ASSERT_TRUE(simulation.run_until_joined());
    EXPECT_TRUE(is_in_control(simulation, peer));
    EXPECT_TRUE(simulation.room().occupants().front().on_stream);
  }
}

TEST(Connection, FallsBackToTcpMidMatchAndReturnsWhenUdpWorksAgain) {
  for (const Weather& weather : broken_udp) {
    Simulation simulation({.playlist = playlist_of(shooting_range())});
    Peer& peer = join(simulation, {}, {.round_trip = 150ms});
    peer.weather = weather;
    peer.controls.jump = true;  // or its snapshots are small enough for any path
    ASSERT_TRUE(simulation.run_until([&] { return peer.link().stats().on_stream; }, 3s));
    EXPECT_FALSE(simulation.run_until([&] { return !peer.link().stats().on_stream; }, 5s));
    EXPECT_TRUE(is_in_control(simulation, peer));

    peer.weather = {.round_trip = 150ms};
    EXPECT_TRUE(simulation.run_until([&] { return !peer.link().stats().on_stream; }, 3s));
    EXPECT_TRUE(is_in_control(simulation, peer));
    EXPECT_EQ(peer.link().stats().resumes, 0);
  }
}

TEST(Connection, AStalledOrClosedStreamNeverDropsAPlayerWhoseUdpWorks) {
  Simulation simulation({.playlist = playlist_of(shooting_range())});
  Peer& peer = join(simulation);
  peer.weather.tcp = false;
  simulation.room().say("Anyone there?");
  simulation.run(70s);
  EXPECT_TRUE(peer.link().wants_connection());
  EXPECT_TRUE(is_in_control(simulation, peer));

  simulation.room().stream_closed(peer.stream->connection);
  peer.cut_stream();
  simulation.run(70s);
  EXPECT_TRUE(is_in_control(simulation, peer));
}

TEST(Connection, ANewPortAndThenANewAddressKeepTheCharacterWithoutANewConnection) {
  Simulation simulation({.playlist = playlist_of(shooting_range())});
  Peer& peer = join(simulation);
  const EntityId character = peer.link().own()->character;
  peer.address.port += port_step;
  simulation.run(200ms);
  EXPECT_TRUE(is_in_control(simulation, peer));
  peer.address.ip.bytes[3] = 7;
  simulation.run(200ms);
  EXPECT_TRUE(is_in_control(simulation, peer));
  EXPECT_EQ(peer.link().own()->character, character);
  EXPECT_EQ(simulation.room().occupants().front().address, peer.address);
  EXPECT_EQ(simulation.room().status().counters.resumes, 0);
  EXPECT_FALSE(peer.link().stats().on_stream);
}

TEST(Connection, ARestartedClientGetsItsCharacterAndScoreBackOnAFullServer) {
  const SharedPack pack =
      altered(shooting_range(), [](Pack& copy) { copy.kinds[index_of(copy.player_kind)].hp = 1; });
  Simulation simulation({.playlist = playlist_of(pack), .max_players = 2});
  Peer& peer = join(simulation, {.name = "Ada"});
  Peer& victim = join(simulation);
  simulation.run(1s);
  peer.controls = {.attack = skill_named(pack, "beam"), .aim = drawn_at(peer, victim)};
  ASSERT_TRUE(simulation.run_until([&] { return peer.link().own()->score > 0; }));
  peer.controls = {};
  const Player before = *peer.link().own();

  peer.frozen = true;
  peer.restart();
  simulation.run(55s);
  Peer& impostor = simulation.add_peer({.name = "Ada"});
  simulation.run(1s);
  EXPECT_EQ(impostor.link().ending().refusal, RefusalReason::full);
  peer.frozen = false;
  ASSERT_TRUE(simulation.run_until_joined(2s));
  EXPECT_EQ(peer.link().own()->character, before.character);
  EXPECT_EQ(peer.link().own()->score, before.score);
}

TEST(Connection, ComesBackByItselfAfterAnOutage) {
  Simulation simulation({.playlist = playlist_of(shooting_range())});
  Peer& peer = join(simulation);
  const EntityId character = peer.link().own()->character;
  peer.weather = {.udp_up = false, .udp_down = false, .tcp = false};
  peer.cut_stream();
  simulation.run(30s);
  EXPECT_EQ(peer.link().phase(), LinkPhase::reconnecting);
  peer.weather = {};
  simulation.run(2s);
  EXPECT_TRUE(is_in_control(simulation, peer));
  EXPECT_EQ(peer.link().own()->character, character);
  EXPECT_EQ(peer.link().stats().resumes, 1);
}

TEST(Connection, AfterTheGracePeriodBothEndsGiveUpAndTheRoomSleeps) {
  Simulation simulation({.playlist = playlist_of(shooting_range())});
  Peer& peer = join(simulation);
  peer.weather = {.udp_up = false, .udp_down = false, .tcp = false};
  simulation.run(59s);
  EXPECT_EQ(simulation.room().status().people, 1);
  simulation.run(5s);
  EXPECT_TRUE(simulation.room().is_asleep());
  EXPECT_THAT(simulation.tape.owners, testing::IsEmpty());
  EXPECT_THAT(simulation.tape.calls, testing::ElementsAre("begin", "finish"));
  EXPECT_THAT(peer.link().ending().words, testing::HasSubstr("The server is gone"));
}

TEST(Connection, ANewConnectionWithTheSameIdentityReplacesTheOld) {
  Simulation simulation({.playlist = playlist_of(shooting_range())});
  Peer& first = join(simulation);
  Peer& second = simulation.add_peer({});
  second.identity = first.identity;
  simulation.run(1s);
  EXPECT_EQ(first.link().ending().refusal, RefusalReason::replaced);
  EXPECT_EQ(second.link().player(), first.link().player());
  EXPECT_EQ(simulation.world().players.size(), 1);
}

TEST(Connection, AFrozenClientsCharacterStopsAndGoesOnWhenItThaws) {
  Simulation simulation({.playlist = playlist_of(shooting_range())});
  Peer& peer = join(simulation);
  peer.controls.direction.x = 1;
  simulation.run(200ms);
  peer.frozen = true;
  const Tick frozen_at = simulation.world().tick;
  simulation.run(1s);
  const auto [tick, stop] = simulation.tape.actions_of<Move>(peer.link().player()).back();
  EXPECT_EQ(stop, Move{});
  EXPECT_NEAR((tick - frozen_at).count(), 16, 2);
  peer.frozen = false;
  simulation.run(200ms);
  EXPECT_EQ(simulation.character(peer).held.x, 1);
}

TEST(Connection, AfterACrashTheMatchWaitsAndPlayersGetTheirCharactersBack) {
  const SharedPack pack = built_in("arena");
  Simulation simulation({.playlist = playlist_of(pack), .bots = 4});
  Peer& first = join(simulation);
  Peer& second = join(simulation);
  first.hand = second.hand = restless_hand();
  simulation.run(3s);
  const World logged = simulation.world();
  simulation.run(400ms);  // which the log loses
  simulation.kill_server();
  simulation.run(3s);
  EXPECT_EQ(first.link().phase(), LinkPhase::reconnecting);

  second.frozen = true;
  simulation.start_server({{pack, logged, Inheritance::Way::resume, simulation.tape.owners}});
  simulation.run(1s);
  EXPECT_EQ(first.link().hold(), Hold::waiting_for_players);
  EXPECT_EQ(simulation.world(), logged);
  second.frozen = false;
  simulation.run(1s);
  EXPECT_GT(simulation.world().tick, logged.tick);
  EXPECT_EQ(simulation.world().players.size(), 4);
  for (const Peer& peer : simulation.peers) {
    EXPECT_EQ(peer.link().own()->character, find_player(logged, peer.link().player())->character);
    EXPECT_EQ(peer.link().stats().resumes, 1);
    EXPECT_EQ(peer.link().stats().decode_errors, 0);
  }
  EXPECT_THAT(simulation.tape.calls, testing::ElementsAre("begin", "resume"));
}

TEST(Connection, AResumedMatchWaitsOnlyBrieflyForAnOwnerWhoStaysAway) {
  Simulation simulation({.playlist = playlist_of(shooting_range())});
  Peer& peer = join(simulation);
  join(simulation).frozen = true;
  const World world = simulation.world();
  simulation.room().close({RefusalReason::restarting});
  simulation.kill_server();
  simulation.start_server({{peer.link().pack(), world, {}, simulation.tape.owners}});
  EXPECT_TRUE(simulation.run_until([&] { return simulation.world().tick > world.tick; }, 3s));
  EXPECT_TRUE(is_in_control(simulation, peer));
  EXPECT_THAT(simulation.tape.calls, testing::ElementsAre("begin", "suspend", "resume"));
}

TEST(Connection, NoNonceRepeatsUnderOneKey) {
  Simulation simulation({.playlist = playlist_of(shooting_range())});
  std::array<std::set<std::string>, 2> headers;  // each has a connection's id and a number
  std::size_t count = 0;
  const auto note = [&](std::size_t direction, std::string_view datagram) {
    headers[direction].emplace(datagram.substr(0, header_bytes));
    ++count;
  };
  simulation.tap = [&](const Datagram& datagram) { note(0, datagram.bytes); };
  Peer& peer = simulation.add_peer({}, bad_weather);
  peer.tap = [&](std::string_view datagram) { note(1, datagram); };
  peer.hand = restless_hand();
  for (int round = 0; round < 6; ++round) {
    simulation.run(4s);
    peer.weather.udp_down = round % 3 != 0;
    peer.address.port += port_step;
    if (round % 2 == 0) peer.cut_stream();
  }
  EXPECT_GT(count, 1000);
  EXPECT_EQ(headers[0].size() + headers[1].size(), count);
}

TEST(Connection, PlayIsUndisturbedAsClocksAndCountersPassPowersOfTwo) {
  for (const int power : {16, 31, 32}) {
    const std::uint64_t edge = std::uint64_t{1} << power;
    Simulation simulation({.playlist = playlist_of(shooting_range())},
                          {1, Instant{} + std::chrono::milliseconds{edge} - 5s, edge - 420});
    Peer& peer = join(simulation, {}, {.round_trip = 100ms});
    join(simulation).hand = peer.hand = restless_hand();
    const auto ping_is_off = [&] { return std::abs(peer.link().stats().ping_ms - 115) > 20; };
    EXPECT_FALSE(simulation.run_until(ping_is_off, 10s)) << power;
    EXPECT_EQ(peer.link().stats().corrections, 0);
    EXPECT_NEAR(simulation.room().occupants().front().ping_ms.value_or(0), 115, 20);
    EXPECT_EQ(fault_in(check_convergence(simulation)), "");
  }
}

}  // namespace
}  // namespace fracas::netsim
