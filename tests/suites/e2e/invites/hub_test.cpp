#include <csignal>

#include <gmock/gmock.h>
#include <httplib.h>

#include "proto/reach.pb.h"
#include "server/hub/limits.hpp"
#include "shared/reach/fields.hpp"
#include "tests/suites/e2e/invites/fixture.hpp"
#include "tests/support/hub/bare_ends.hpp"
#include "tests/support/loopback/sockets.hpp"

namespace fracas {
namespace {

struct HubRig {
  explicit HubRig(Arguments arguments = {}) : hub(std::move(arguments)) {}

  // Makes a call that the host answers, and claims both ends of its route.
  std::uint64_t connect(BareHost& host) {
    const std::size_t before = host.called_connections.size();
    const BareGuest& guest = guests.emplace_back(loop, address, host.id);
    run_until(loop, [&] { return host.called_connections.size() > before; });
    claim_relay_end(hosts_socket, address, *host.relay_end);
    claim_relay_end(guests_socket, address, guest.relay_end);
    return host.called_connections.back();
  }

  RunningHub hub;
  Address address = loopback_port(hub.port());
  Loop loop;
  std::list<BareGuest> guests;
  UdpSocket hosts_socket = loopback_udp_socket();
  UdpSocket guests_socket = loopback_udp_socket();
};

std::size_t drained(const UdpSocket& socket) {
  return UdpReader{}.drain(socket, 10'000, [](const AddressPair&, std::string_view) {});
}

TEST(Hub, RelaysOnlyBetweenTheClaimedEndsOfARouteAndAddsNothing) {
  HubRig rig;
  BareHost host{rig.loop, rig.address, Key::throw_away()};
  const std::uint64_t connection = rig.connect(host);
  const UdpSocket stranger = loopback_udp_socket();
  send_datagram(stranger, rig.address, datagram_for(connection, 100, 's'));
  send_datagram(stranger, rig.address, datagram_of({.ticket = {1}}));
  send_datagram(rig.guests_socket, rig.address, datagram_for(connection + 1, 100, 's'));
  const std::string genuine = datagram_for(connection, 1200);
  send_datagram(rig.guests_socket, rig.address, genuine);
  EXPECT_EQ(receive_datagram(rig.hosts_socket), genuine);
  send_datagram(rig.hosts_socket, rig.address, genuine);
  EXPECT_EQ(receive_datagram(rig.guests_socket), genuine);
  EXPECT_EQ(drained(stranger), 0);
}

TEST(Hub, SendsAnAddressNoMoreThanItSentUntilItHasAnsweredFromThere) {
  HubRig rig;
  BareHost host{rig.loop, rig.address, Key::throw_away()};
  const std::uint64_t connection = rig.connect(host);
  PathNote claim{.ticket = rig.guests.back().relay_end};
  send_datagram(rig.guests_socket, rig.address, datagram_of(claim));
  // The guest's own cookie, in a claim that seems to come from its victim.
  claim.cookie = read_path_note(receive_datagram(rig.guests_socket)).value().cookie;
  const UdpSocket victim = loopback_udp_socket();
  send_datagram(victim, rig.address, datagram_of(claim));
  EXPECT_LE(receive_datagram(victim).size(), datagram_of(claim).size());
  send_datagram(rig.hosts_socket, rig.address, datagram_for(connection, 1200));
  EXPECT_EQ(receive_datagram(rig.guests_socket).size(), 1200);
  EXPECT_EQ(drained(victim), 0);
}

TEST(Hub, HoldsAGuestsDatagramsAndBytesToTheirRates) {
  HubRig rig;
  BareHost host{rig.loop, rig.address, Key::throw_away()};
  const std::uint64_t connection = rig.connect(host);
  const auto allowed = [start = std::chrono::steady_clock::now()](Rate rate) {
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    return static_cast<double>(rate.count) * (1 + elapsed / rate.period) + 1;
  };
  std::size_t relayed = 0;
  for (int batch = 0; batch < 20; ++batch) {
    for (int i = 0; i < 50; ++i)
      send_datagram(rig.guests_socket, rig.address, datagram_for(connection, 40));
    claim_relay_end(rig.guests_socket, rig.address, rig.guests.back().relay_end);
    relayed += drained(rig.hosts_socket);
  }
  EXPECT_GE(relayed, relayed_datagram_rate.count);
  EXPECT_LE(relayed, allowed(relayed_datagram_rate));

  std::size_t spliced = 0;
  std::string buffer(1 << 16, 'x');
  run_until(rig.loop, [&] {
    std::ignore = rig.guests.back().socket.write_some(buffer);
    spliced += host.answers.back().read_some(buffer).value();
    return spliced > spliced_byte_rate.count + (256 << 10);
  });
  EXPECT_LE(spliced, allowed(spliced_byte_rate));
}

TEST(Hub, KeepsToItsLimitsAndFreesWhatHasEnded) {
  HubRig rig{{"--spare-loopback=false", "--hosts-per-address=2", "--guests-per-host=2",
              "--guests-per-address=3"}};
  const BareHost first{rig.loop, rig.address, Key::throw_away()};
  BareHost second{rig.loop, rig.address, Key::throw_away()};
  EXPECT_THAT((BareHost{rig.loop, rig.address, Key::throw_away()}.refusal),
              HasSubstr("only 2 hosts"));
  const auto call = [&](const ServerId& server) {
    return rig.guests.emplace_back(rig.loop, rig.address, server).verdict;
  };
  using enum CallVerdict;
  EXPECT_THAT(
      (std::array{call({}), call(first.id), call(first.id), call(first.id), call(second.id),
                  call(second.id)}),
      testing::ElementsAre(no_such_server, put_through, put_through, busy, put_through, busy));
  run_until(rig.loop, [&] { return !second.called_connections.empty(); });
  rig.guests.clear();
  second.answers.clear();
  EXPECT_TRUE(eventually([&] { return call(second.id) == put_through; }));
}

TEST(Hub, TakesOnlySoManyNewConnectionsFromAnAddress) {
  HubRig rig{{"--spare-loopback=false", "--handshakes-per-address-per-minute=1"}};
  const BareHost host{rig.loop, rig.address, Key::throw_away()};
  EXPECT_TRUE(host.relay_end);
  EXPECT_TRUE((BareHost{rig.loop, rig.address, Key::throw_away()}.is_closed));
  EXPECT_EQ((BareGuest{rig.loop, rig.address, host.id}.verdict), CallVerdict::busy);
}

TEST(Hub, TellsServersOfOneKeyApartAndReplacesAnOlderRegistration) {
  HubRig rig;
  const Key key = Key::throw_away();
  const BareHost older{rig.loop, rig.address, key};
  const BareHost beside{rig.loop, rig.address, key, BareHost::registration(1)};
  BareHost newer{rig.loop, rig.address, key};
  run_until(rig.loop, [&] { return older.is_closed; });
  EXPECT_THAT(older.refusal, HasSubstr("same key"));
  std::ignore = rig.connect(newer);
  EXPECT_TRUE(beside.called_connections.empty() && !beside.is_closed);
}

TEST(Hub, RefusesWhatItCannotReadAndAnotherVersion) {
  HubRig rig;
  proto::ToHub message;
  message.set_version(hub_protocol_version + 1);
  EXPECT_THAT(
      (BareHost{rig.loop, rig.address, Key::throw_away(), message.SerializeAsString()}.refusal),
      HasSubstr("version 1"));
  EXPECT_THAT((BareHost{rig.loop, rig.address, Key::throw_away(), "\xff"}.refusal),
              HasSubstr("can't read"));
}

TEST(Hub, ListsOnlyWhoAsksAndAnswersAndItsListContactsNobody) {
  const PrivateNetwork network;
  if (!network) GTEST_SKIP() << PrivateNetwork::refused;
  HubRig rig;
  RunningServer listed{quiet_room(
      {"--hub", rig.hub.address(), "--listed=true", "--name=Open house", "--metrics-port=9460"})};
  const RunningServer unlisted{quiet_room({"--hub", rig.hub.address()})};
  // It names the port of a server that has another key, and answers the hub's call with silence.
  proto::ToHub wish;
  wish.ParseFromString(BareHost::registration(0));
  wish.mutable_host()->mutable_listing()->set_name("Phantom");
  wish.mutable_host()->set_port(unlisted.port());
  BareHost phantom{rig.loop, rig.address, Key::throw_away(), wish.SerializeAsString()};
  run_until(rig.loop, [&] { return !phantom.called_connections.empty(); });

  const ServerAddress hub = server_address_of(rig.address);
  std::vector<FoundServer> found;
  ASSERT_TRUE(unlisted.says("registered") &&
              eventually([&] { return !(found = servers_found({hub})).empty(); }));
  ASSERT_EQ(found.size(), 1);
  EXPECT_EQ(found[0].info.name, "Open house");
  const auto traffic = [] {
    const std::string page = httplib::Client{"127.0.0.1", 9460}.Get("/metrics")->body;
    const std::size_t start = page.find("\nfracas_traffic_bytes_total");
    return page.substr(start, page.find("\n# HELP", start) - start);
  };
  const std::string before = traffic();
  EXPECT_EQ(servers_found({hub}).size(), 1);
  EXPECT_EQ(traffic(), before);
  EXPECT_EQ(refusal_at(to_string(by_hub_alone(to_string(found[0].invite)))), "");
  EXPECT_NE(traffic(), before);
  listed.stop(SIGTERM);
  EXPECT_TRUE(eventually([&] { return servers_found({hub}).empty(); }));
}

TEST(Hub, StartsWithNoArgumentsAndTellsOfItsHealthAndItsHosts) {
  const PrivateNetwork network;
  if (!network) GTEST_SKIP() << PrivateNetwork::refused;
  Process hub{command_of("fracas-hub", {}), {"FRACAS_METRICS_PORT=9470"}};
  ASSERT_EQ(await_port(hub), 7470);
  const RunningServer server{quiet_room({"--hub=127.0.0.1"})};
  ASSERT_TRUE(server.says("registered with the hub 127.0.0.1:7470"));
  httplib::Client http{"127.0.0.1", 9470};
  EXPECT_TRUE(eventually([&] { return http.Get("/healthz")->status == 200; }));
  EXPECT_THAT(http.Get("/metrics")->body, HasSubstr("\nfracas_hub_hosts 1\n"));
  expect_one_line(run_program(command_of("fracas-hub", {"--port=x"})), 2, "--port");
  EXPECT_THAT(run_program(command_of("fracas-hub", {})).errors,
              HasSubstr("Address already in use"));
  hub.signal(SIGTERM);
  EXPECT_EQ(hub.wait(), 0);
}

}  // namespace
}  // namespace fracas
