#include "server/net/router.hpp"

#include <gtest/gtest.h>

#include "server/net/limits.hpp"
#include "tests/support/loopback/sockets.hpp"
#include "tests/support/process.hpp"

namespace fracas {
namespace {

struct RouterBench {
  explicit RouterBench(int buffer_bytes)
      : router(UdpSocket::bind(loopback_port(0)).value(), buffer_bytes) {}

  void send(ConnectionId from, int count) {
    std::string datagram;
    Seal{Side::client, from, {}}.seal("input", datagram);
    for (int sent = 0; sent < count; ++sent)
      writer.send(client, {router.socket().local()}, datagram);
    writer.flush();
  }

  std::size_t collect(Router::Inbox& inbox) {
    Datagrams datagrams;
    router.collect(inbox, datagrams, std::chrono::steady_clock::now());
    return datagrams.entries.size();
  }

  // Drains by way of an inbox that gets nothing.
  bool await_arrivals(std::uint64_t count) {
    return eventually(
        [&] { return collect(empty) == 0 && router.stats().received.count == count; });
  }

  Router::Inbox red;
  Router::Inbox blue;
  Router::Inbox empty;
  Router router;
  UdpSocket client = UdpSocket::bind(loopback_port(0)).value();
  UdpWriter writer;
};

TEST(Router, SortsByConnectionAndDropsWhatIsNobodys) {
  RouterBench bench{1 << 20};
  bench.router.add(ConnectionId{1}, bench.red);
  bench.router.add(ConnectionId{2}, bench.blue);
  bench.router.add(ConnectionId{3}, bench.blue);
  bench.router.remove(ConnectionId{3});
  for (int number = 1; number <= 4; ++number) bench.send(static_cast<ConnectionId>(number), number);
  ASSERT_TRUE(bench.await_arrivals(10));
  EXPECT_EQ(bench.collect(bench.red), 1);
  EXPECT_EQ(bench.collect(bench.blue), 2);
  EXPECT_EQ(bench.router.stats().strays, 7);
}

TEST(Router, OneConnectionsFloodCrowdsOutNobodyAndCostsItOnlyThatTick) {
  RouterBench bench{1 << 20};
  bench.router.add(ConnectionId{1}, bench.red);
  bench.router.add(ConnectionId{2}, bench.red);
  bench.send(ConnectionId{1}, 100);
  bench.send(ConnectionId{2}, 1);
  ASSERT_TRUE(bench.await_arrivals(101));
  EXPECT_EQ(bench.collect(bench.red), most_datagrams_per_tick + 1);
  bench.send(ConnectionId{1}, 1);
  ASSERT_TRUE(bench.await_arrivals(102));
  EXPECT_EQ(bench.collect(bench.red), 1);
}

TEST(Router, DrainsBetweenTicksWhileItsBufferIsTooSmall) {
  RouterBench bench{8 << 10};
  std::uint64_t after_the_tick = 0;
  EXPECT_TRUE(eventually([&] {
    if (bench.router.stats().received.count > after_the_tick) return true;
    bench.collect(bench.empty);
    after_the_tick = bench.router.stats().received.count;
    bench.send(ConnectionId{1}, 500);
    return false;
  }));
}

}  // namespace
}  // namespace fracas
