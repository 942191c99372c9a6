#include "shared/platform/udp.hpp"

#include <thread>

#include <gmock/gmock.h>
#include <sys/socket.h>

#include "shared/platform/linux/socket_address.hpp"
#include "shared/transport/address.hpp"
#include "tests/support/private_network.hpp"
#include "tests/support/process.hpp"

namespace fracas {
namespace {

using Arrivals = std::vector<std::pair<AddressPair, std::string>>;

UdpSocket bound_to(std::string_view ip) {
  return UdpSocket::bind(Address{*parse_ip_address(ip), 0}).value();
}

Arrivals await_datagrams(const UdpSocket& socket, std::size_t count) {
  Arrivals arrivals;
  UdpReader reader;
  EXPECT_TRUE(eventually([&] {
    reader.drain(socket, 1000, [&](const AddressPair& addresses, std::string_view bytes) {
      arrivals.emplace_back(addresses, bytes);
    });
    return arrivals.size() >= count;
  }));
  return arrivals;
}

TEST(Udp, ADatagramIsDatedByItsArrivalAndNotByItsReading) {
  using Clock = std::chrono::steady_clock;
  const UdpSocket sender = bound_to("127.0.0.1");
  const UdpSocket receiver = bound_to("0.0.0.0");
  receiver.note_arrivals();
  // The kernel takes a moment to begin noting them.
  EXPECT_TRUE(eventually([&] {
    UdpWriter writer;
    const Instant before = Clock::now();
    writer.send(sender, {{sender.local().ip, receiver.local().port}}, "early");
    writer.flush();
    const Instant after = Clock::now();
    const Duration slack = std::chrono::milliseconds{5};
    std::this_thread::sleep_for(10 * slack);
    bool is_dated = false;
    UdpReader{}.drain(receiver, 1,
                      [&](const AddressPair& addresses, std::string_view, Instant arrived) {
                        EXPECT_EQ(addresses.local, sender.local().ip);
                        is_dated = before - slack <= arrived && arrived <= after + slack;
                      });
    return is_dated;
  }));
}

TEST(Udp, SeveralBatchesArriveInOrderAndOneBadAddressCostsOnlyItself) {
  const UdpSocket sender = bound_to("127.0.0.1");
  const UdpSocket receiver = bound_to("127.0.0.1");
  UdpWriter writer;
  for (int number = 0; number < 150; ++number) {
    if (number == 70) writer.send(sender, {Address{receiver.local().ip, 0}}, "to port 0");
    writer.send(sender, {receiver.local()}, std::to_string(number));
  }
  writer.flush();
  int number = 0;
  for (const auto& [addresses, bytes] : await_datagrams(receiver, 150)) {
    EXPECT_EQ(bytes, std::to_string(number++));
    EXPECT_EQ(addresses.remote, sender.local());
  }
}

TEST(Udp, OverlongDatagramIsDroppedAndNotCutShort) {
  const UdpSocket receiver = bound_to("127.0.0.1");
  const Descriptor sender{socket(AF_INET, SOCK_DGRAM, 0)};
  const SocketAddress to = to_native(receiver.local(), AF_INET);
  for (const std::size_t size : {datagram_capacity + 1, datagram_capacity}) {
    sendto(sender.number(), std::string(size, 'x').data(), size, 0, &to.any, to.size());
  }
  EXPECT_THAT(await_datagrams(receiver, 1),
              testing::ElementsAre(testing::Pair(testing::_, testing::SizeIs(datagram_capacity))));
}

TEST(Udp, ReplyLeavesFromTheAddressThatWasAsked) {
  const PrivateNetwork network;
  if (!network) GTEST_SKIP() << PrivateNetwork::refused;
  for (const auto* wildcard : {"0.0.0.0", "::"}) {
    const auto server = UdpSocket::bind(Address{*parse_ip_address(wildcard), 0});
    if (!server) GTEST_SKIP() << "this machine has no IPv6";
    const UdpSocket client = bound_to("127.0.0.1");
    const Address asked = Address{*parse_ip_address("127.0.0.5"), server->local().port};
    UdpWriter writer;
    writer.send(client, {asked}, "question");
    writer.flush();
    writer.send(*server, await_datagrams(*server, 1).at(0).first, "answer");
    writer.flush();
    EXPECT_EQ(await_datagrams(client, 1).at(0).first.remote, asked) << wildcard;
  }
}

TEST(Udp, CountsWhatTheKernelDrops) {
  const UdpSocket socket = bound_to("127.0.0.1");
  socket.enlarge_buffers(4096);
  UdpWriter writer;
  EXPECT_EQ(socket.kernel_drops(), 0);
  for (int count = 0; count < 200; ++count) writer.send(socket, {socket.local()}, "x");
  writer.flush();
  EXPECT_TRUE(eventually([&] { return socket.kernel_drops() > 0; }));
}

}  // namespace
}  // namespace fracas
