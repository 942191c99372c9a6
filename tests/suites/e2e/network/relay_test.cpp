#include "tests/support/loopback/relay.hpp"

#include <gmock/gmock.h>

#include "tests/suites/e2e/network/programs.hpp"
#include "tests/support/loopback/sockets.hpp"

namespace fracas {
namespace {

// A full room of swarm players, who reach it through a relay.
struct RelayedMatch {
  explicit RelayedMatch(Conditions conditions = {}, int count = 4)
      : players(count),
        server({"--map=pit", "--max-players=" + std::to_string(count)}),
        relay(loopback_port(server.port()), conditions),
        swarm(relay.address(), count) {
    EXPECT_TRUE(reaches_phase(server, "playing"));
  }

  bool all_use(std::string_view transport) const { return players_use(server, players, transport); }

  // Until the clients have had about a second's worth over UDP.
  bool datagrams_flow() const {
    const std::size_t wanted =
        relay.counts().datagrams_down + 30 * static_cast<std::size_t>(players);
    return eventually([&] { return relay.counts().datagrams_down >= wanted; });
  }

  // Until the match has gone on for two seconds, so that the clients have heard what the server
  // has.
  void play_on() const { ASSERT_TRUE(plays_on(server, 120)); }

  // Nobody has left, and so nobody has had to join again.
  void expect_same_characters() {
    expect_clean_stop_and_sound_logs(server);
    const std::string joins =
        replay_output({"events", server.logs().back(), "--type=join", "--json"});
    EXPECT_EQ(std::ranges::count(joins, '\n'), players) << joins;
  }

  int players;
  RunningServer server;
  Relay relay;
  Crowd swarm;
};

TEST(BadNetwork, PlayersJoinAndPlayOverTcpAlone) {
  RelayedMatch match{{.udp_up = false, .udp_down = false}};
  match.play_on();
  const auto report = finish_in_good_order(match.swarm);
  EXPECT_EQ(report["on_tcp"], 4);
  EXPECT_GT(report["snapshots_per_client_s"], 0);
  EXPECT_EQ(match.relay.counts().datagrams_down, 0);
  expect_clean_stop_and_sound_logs(match.server);
}

TEST(BadNetwork, PlayMovesToTcpWhenUdpFailsEitherWayAndBackWhenItHeals) {
  RelayedMatch match;
  for (const Conditions& broken : {Conditions{.udp_up = false}, Conditions{.udp_down = false}}) {
    ASSERT_TRUE(match.all_use("udp"));
    match.relay.set(broken);
    ASSERT_TRUE(match.all_use("tcp"));
    match.relay.set({});
  }
  ASSERT_TRUE(match.all_use("udp"));
  ASSERT_TRUE(match.datagrams_flow());
  EXPECT_EQ(finish_in_good_order(match.swarm)["on_tcp"], 0);
  match.expect_same_characters();
}

TEST(BadNetwork, NewPortAndThenNewAddressKeepTheCharacters) {
  RelayedMatch match;
  ASSERT_TRUE(match.all_use("udp"));
  for (const auto* ip : {"127.0.0.1", "127.0.0.2"}) {
    match.relay.move_to(ip);
    ASSERT_TRUE(match.datagrams_flow()) << ip;
  }
  EXPECT_TRUE(eventually([&] {
    const Json players = admin_json(match.server, {"players"})["players"];
    return std::ranges::all_of(players, [](const Json& player) {
      return player["address"].get<std::string>().starts_with("127.0.0.2");
    });
  }));
  finish_in_good_order(match.swarm);
  match.expect_same_characters();
}

TEST(BadNetwork, DroppedPlayersResumeOnAFullServerThatTakesNobodyElse) {
  RelayedMatch match;
  ASSERT_TRUE(match.all_use("udp"));
  match.relay.set({.udp_up = false, .udp_down = false, .tcp_up = false, .tcp_down = false});
  match.relay.cut_streams();
  EXPECT_THAT(refusal_at(match.server.address()), HasSubstr("The room is full"));

  match.relay.set({});
  ASSERT_TRUE(eventually([&] { return match.relay.counts().streams >= 8; }));
  match.play_on();
  EXPECT_EQ(finish_in_good_order(match.swarm)["resumed"], 4);
  match.expect_same_characters();
}

TEST(BadNetwork, FullRoomPlaysOverUdpOnAPathThatCarries1200Bytes) {
  RelayedMatch match{{.largest_datagram = 1200}, 64};
  ASSERT_TRUE(match.all_use("udp"));
  for (int second = 0; second < 5; ++second) ASSERT_TRUE(match.datagrams_flow());
  EXPECT_GT(finish_in_good_order(match.swarm)["others_visible_mean"], 40);
  EXPECT_EQ(match.relay.counts().oversized_datagrams, 0);
}

TEST(BadNetwork, NarrowerPathThanThatFallsBackToTcp) {
  RelayedMatch match{{.largest_datagram = 100}, 16};
  match.play_on();
  ASSERT_TRUE(match.all_use("tcp"));
  EXPECT_GT(match.relay.counts().oversized_datagrams, 0);
  finish_in_good_order(match.swarm);
}

}  // namespace
}  // namespace fracas
