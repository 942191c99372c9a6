#include <gmock/gmock.h>

#include "tests/support/loopback/players.hpp"
#include "tests/support/loopback/relay.hpp"
#include "tests/support/loopback/sockets.hpp"
#include "tests/support/loopback/test_host.hpp"
#include "tests/support/process.hpp"

namespace fracas {
namespace {

TestHost host_with(const HostLimits& limits, const std::string& password = "") {
  RoomSettings room = test_room();
  room.max_players = 32;
  room.password = password;
  return TestHost{{.rooms = {room}, .policy = {.limits = limits}}};
}

std::vector<Descriptor> silent_connections(const TestHost& host, std::size_t count) {
  std::vector<Descriptor> connections;
  while (connections.size() < count) connections.push_back(connect_to_loopback(host.port()));
  return connections;
}

TEST(Gateway, OtherVersionIsToldSo) {
  const TestHost host;
  BareClient client{host.port()};
  client.say_hello(protocol_version + 1, "Ada");
  EXPECT_EQ(client.await_end(), RefusalReason::other_version);
}

TEST(Gateway, FirstMessageMustBeAHello) {
  const TestHost host;
  for (const std::string& message : {std::string{}, std::string{"\xff\xff"}, chat_message("hi")}) {
    BareClient client{host.port()};
    client.send(message);
    client.send(message);
    EXPECT_EQ(client.await_end(), RefusalReason::bad_message);
  }
}

TEST(Gateway, OversizedFrameOrFloodCostsOnlyItsSenderTheStream) {
  const TestHost host;
  Players players;
  const Connection& bystander = players.join(host.address());
  for (const std::size_t size : {max_client_message_bytes, max_chat_characters}) {
    BareClient client{host.port()};
    client.say_hello(protocol_version, "Eve");
    EXPECT_TRUE(players.until([&] {
      for (int count = 0; count < 500; ++count) client.send(chat_message(std::string(size, 'x')));
      client.poll();
      return client.closed();
    }));
  }
  EXPECT_TRUE(players.keeps_playing(bystander));
}

TEST(Gateway, SilentAndHalfDoneHandshakesTimeOut) {
  const TestHost host = host_with({.handshake_time = std::chrono::milliseconds{100}});
  const auto connections = silent_connections(host, 2);
  send_bytes(connections[1], "\x16\x03\x01");
  EXPECT_TRUE(eventually([&] { return std::ranges::all_of(connections, has_closed); }));
  EXPECT_TRUE(eventually([&] { return host->stats().streams.handshakes_failed == 2; }));
}

TEST(Gateway, OldestHandshakeGivesWayToANewcomer) {
  const TestHost host = host_with({.handshakes = 8, .handshake_time = std::chrono::hours{1}});
  const auto connections = silent_connections(host, 20);
  Players players;
  EXPECT_TRUE(is_playing(players.join(host.address())));
  EXPECT_TRUE(eventually([&] { return std::ranges::count_if(connections, has_closed) == 13; }));
  EXPECT_FALSE(has_closed(connections.back()));
}

TEST(Gateway, LimitsHandshakesPerAddressButSparesLoopback) {
  HostLimits limits{.handshakes_per_address = 3, .handshake_time = std::chrono::hours{1}};
  const TestHost sparing = host_with(limits);
  limits.spare_loopback = false;
  const TestHost strict = host_with(limits);
  const std::array connections{silent_connections(sparing, 5), silent_connections(strict, 5)};
  EXPECT_TRUE(eventually([&] { return sparing->stats().streams.handshakes == 5; }));
  EXPECT_TRUE(eventually([&] { return strict->stats().streams.turned_away == 2; }));
  EXPECT_EQ(strict->stats().streams.handshakes, 3);
}

TEST(Gateway, LimitsTheRateOfHandshakesPerAddress) {
  const TestHost host =
      host_with({.handshakes_per_address_per_minute = 1, .spare_loopback = false});
  const auto connections = silent_connections(host, 3);
  EXPECT_TRUE(eventually([&] { return host->stats().streams.turned_away == 2; }));
}

TEST(Gateway, ClassOfThirtyBehindOneAddressJoinsTogetherAfterBeingAskedForThePassword) {
  const TestHost host = host_with({.spare_loopback = false}, "sesame");
  Players players;
  for (const std::string password : {"", "sesame"}) {
    std::vector<const Connection*> pupils;
    while (pupils.size() < 30) {
      pupils.push_back(
          &players.dial(host.address(), {.name = "Pupil", .password = password, .lean = true}));
    }
    EXPECT_TRUE(players.until([&] {
      return std::ranges::all_of(pupils, [&](const Connection* pupil) {
        return password.empty() ? refusal_of(*pupil) == RefusalReason::wrong_password
                                : is_playing(*pupil);
      });
    }));
  }
}

TEST(Gateway, BurstOfWrongPasswordsLocksTheAddressOutEvenOnLoopback) {
  const TestHost host = host_with({.wrong_passwords_per_address_per_minute = 1}, "sesame");
  Players players;
  for (int guess = 0; guess < 8; ++guess)
    players.dial(host.address(), {.password = std::to_string(guess)});
  ASSERT_TRUE(players.until(
      [&] { return host->stats().streams.refusals[RefusalReason::too_many_attempts] == 7; }));
  EXPECT_EQ(refusal_of(players.join(host.address(), {.password = "sesame"})),
            RefusalReason::too_many_attempts);
}

TEST(Gateway, OwnDeadConnectionDoesNotBlockTheReturnAtTheLimit) {
  for (const HostLimits& limits :
       {HostLimits{.connections = 1},
        HostLimits{.connections_per_address = 1, .spare_loopback = false}}) {
    const TestHost host = host_with(limits);
    Relay relay{host->address()};
    Players players;
    const Identity identity = Identity::throw_away();
    const Connection& first = players.join(relay.address(), {.name = "Ada"}, identity);
    const PlayerId player = first.link().player();
    EXPECT_EQ(refusal_of(players.join(host.address())), RefusalReason::full);

    relay.cut_streams();
    players.drop(first);
    const Connection& second = players.join(host.address(), {.name = "Ada"}, identity);
    EXPECT_TRUE(is_playing(second));
    EXPECT_EQ(second.link().player(), player);
  }
}

}  // namespace
}  // namespace fracas
