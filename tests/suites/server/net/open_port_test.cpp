#include "server/service/open_port.hpp"

#include <gmock/gmock.h>

#include "tests/support/loopback/players.hpp"
#include "tests/support/loopback/relay.hpp"
#include "tests/support/loopback/sockets.hpp"
#include "tests/support/loopback/test_host.hpp"
#include "tests/support/private_network.hpp"

namespace fracas {
namespace {

using testing::HasSubstr;

std::string failure_to_open(std::string_view ip, std::uint16_t port) {
  Loop loop;
  TcpListener listener{loop};
  const auto socket = open_port(listener, parse_ip_address(ip).value(), port);
  return socket ? "" : socket.error().message;
}

bool machine_has_ipv6() {
  return UdpSocket::bind(Address{*parse_ip_address("::1"), 0}).has_value();
}

void expect_play_over_udp(const std::string& host_name, const TestHost& host) {
  Players players;
  const Connection& player = players.join(host_and_port({host_name, host.port()}));
  ASSERT_TRUE(players.keeps_playing(player)) << host_name;
  EXPECT_TRUE(players.until([&] { return !player.link().stats().on_stream; })) << host_name;
}

TEST(OpenPort, ServesIpv4ByAddressAndByName) {
  const TestHost host;
  expect_play_over_udp("127.0.0.1", host);
  expect_play_over_udp("LocalHost", host);
}

TEST(OpenPort, ServesIpv6) {
  if (!machine_has_ipv6()) GTEST_SKIP() << "this machine has no IPv6";
  expect_play_over_udp("::1", TestHost{{.ip = "::1"}});
}

TEST(OpenPort, AllAddressesMeansBothFamiliesAndRepliesLeaveFromTheOneDialled) {
  const PrivateNetwork network;
  if (!network) GTEST_SKIP() << PrivateNetwork::refused;
  const TestHost host{{.ip = "::"}};
  if (machine_has_ipv6()) expect_play_over_udp("::1", host);
  expect_play_over_udp("127.0.0.1", host);

  // A strict path, like a home router, passes only replies from the address that was asked.
  Relay relay{Address{*parse_ip_address("127.0.0.5"), host.port()}};
  Players players;
  ASSERT_TRUE(is_playing(players.join(relay.address())));
  EXPECT_TRUE(players.until([&] { return relay.counts().datagrams_down > 30; }));
}

TEST(OpenPort, WithoutIpv6AllAddressesMeansIpv4) {
  const PrivateNetwork network;
  if (!network) GTEST_SKIP() << PrivateNetwork::refused;
  without_ipv6([] {
    EXPECT_THAT(failure_to_open("::1", 0), HasSubstr("IPv6 is turned off"));
    const TestHost host{{.ip = "::"}};
    EXPECT_EQ(to_string(host->address().ip), "0.0.0.0");
    expect_play_over_udp("localhost", host);
  });
}

TEST(OpenPort, TakenPortSaysForWhichProtocol) {
  const Descriptor tcp = listen_on_loopback();
  EXPECT_THAT(failure_to_open("127.0.0.1", local_address(tcp.number()).port),
              testing::ContainsRegex("TCP port [0-9]+ of 127.0.0.1: Address already in use"));
  // An address of its own, where no other test can hold the same number for TCP.
  const UdpSocket udp = UdpSocket::bind(Address{*parse_ip_address("127.0.0.77"), 0}).value();
  EXPECT_THAT(failure_to_open("127.0.0.77", udp.local().port),
              testing::ContainsRegex("UDP port [0-9]+ of 127.0.0.77: Address already in use"));
}

TEST(OpenPort, AddressOfAnotherMachineIsNamedAsSuch) {
  EXPECT_THAT(failure_to_open("203.0.113.1", 0), HasSubstr("this machine has no such address"));
}

}  // namespace
}  // namespace fracas
