#include "client/connection/connection.hpp"

#include <gmock/gmock.h>
#include <sys/socket.h>

#include "client/connection/server_query.hpp"
#include "tests/support/loopback/players.hpp"
#include "tests/support/loopback/relay.hpp"
#include "tests/support/loopback/sockets.hpp"
#include "tests/support/loopback/test_host.hpp"
#include "tests/support/process.hpp"

namespace fracas {
namespace {

using testing::HasSubstr;

std::string address_of(const Descriptor& socket) {
  return to_string(local_address(socket.number()));
}

TEST(Connection, ClosedPortEndsItWithTheCause) {
  const Descriptor closed = reserve_closed_port();
  Players players;
  EXPECT_THAT(players.join(address_of(closed)).link().ending().words,
              HasSubstr("No server is running at " + address_of(closed)));
}

TEST(Connection, OtherKindOfServerEndsItWithTheCause) {
  const Descriptor listener = listen_on_loopback();
  Descriptor accepted;
  Players players;
  const Connection& player = players.dial(address_of(listener));
  ASSERT_TRUE(players.until([&] {
    if (!accepted) accepted = Descriptor{accept(listener.number(), nullptr, nullptr)};
    send_bytes(accepted, "HTTP/1.1 400 Bad Request\r\n\r\n");
    return player.link().phase() == LinkPhase::ended;
  }));
  EXPECT_THAT(player.link().ending().words, HasSubstr("doesn't speak Fracas"));
}

TEST(Connection, SilentServerEndsAQueryInTime) {
  const Descriptor listener = listen_on_loopback();
  Network network{{}};
  ServerQuery query{network, parse_server_address(address_of(listener)).value()};
  Instant now;
  ASSERT_TRUE(eventually([&] { return query.update(now += std::chrono::seconds{1}).has_value(); }));
  EXPECT_THAT(query.update(now)->error().message, HasSubstr("answer"));
}

TEST(Connection, SaysWhyWhileTheServerIsAwayAndThenReturnsByItself) {
  // An address of its own, so that no other test can take the port between the two hosts.
  TestHost::Options options{.ip = "127.0.0.79"};
  std::optional<TestHost> host{options};
  options.port = host->port();
  Players players;
  const Connection& player = players.join(host->address());
  EXPECT_EQ(player.trouble(), "");

  host.reset();
  ASSERT_TRUE(players.until([&] { return player.trouble().starts_with("No server"); }));
  host.emplace(options);
  EXPECT_TRUE(players.keeps_playing(player));
  EXPECT_EQ(player.trouble(), "");
}

TEST(Connection, StalledStreamDropsNobodyWhoseUdpWorks) {
  const TestHost host;
  Relay relay{host->address()};
  Players players;
  const Connection& player = players.join(relay.address());
  ASSERT_TRUE(players.until([&] { return !player.link().stats().on_stream; }));
  relay.set({.tcp_up = false, .tcp_down = false});
  // Enough to fill the kernel's buffers and the server's queue many times over.
  const std::string line(max_chat_characters, 'x');
  for (int round = 0; round < 100; ++round) {
    host->with_room("hall", [&](Room& room) {
      for (int count = 0; count < 1000; ++count) room.say(line);
    });
    ASSERT_TRUE(players.until([] { return true; }));
  }
  EXPECT_TRUE(players.keeps_playing(player));
}

TEST(Connection, SecondVisitTakesThePackFromDisk) {
  const TestHost host;
  const ScratchFolder folder;
  const std::size_t manifest_bytes = manifest_of(*test_room().playlist.front().pack).bytes.size();
  const auto bytes_to_join = [&] {
    return Players{{.packs = folder.path()}}.join(host.address()).link().stats().bytes_down;
  };
  EXPECT_THAT(bytes_to_join(),
              testing::AllOf(testing::Gt(manifest_bytes), testing::Lt(2 * manifest_bytes)));
  EXPECT_LT(bytes_to_join(), manifest_bytes);
}

}  // namespace
}  // namespace fracas
