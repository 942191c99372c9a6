#include "shared/reach/discovery.hpp"

#include <gmock/gmock.h>

#include "proto/reach.pb.h"
#include "tests/suites/e2e/invites/fixture.hpp"
#include "tests/support/hub/bare_ends.hpp"

namespace fracas {
namespace {

using Discovery = InLab;
using testing::UnorderedElementsAre;

TEST_F(Discovery, FindsTheServersOfItsOwnNetworkOverEitherProtocolAndSeveralOnAMachine) {
  if (!exists(built_program("fracas"))) GTEST_SKIP() << "the game is not built";
  const LabNode& router = lab.router(Nat::keeps_port);
  const LabNode& four = lab.machine_behind(router);
  const LabNode& six = lab.machine_behind(router);
  const LabNode& guest = lab.machine_behind(router);
  four.shell("echo 1 > /proc/sys/net/ipv6/conf/all/disable_ipv6");
  six.shell("ip -4 address flush dev eth0");
  const std::array servers{host_on(four, {"--name=One"}),
                           host_on(four, {"--name=Two"}),
                           host_on(four, {"--name=Shy", "--discoverable=false"}),
                           host_on(six, {"--name=Six"}),
                           host_on(guest, {"--name=Own"}),
                           host_on(lab.home(Nat::keeps_port), {"--name=Far"})};
  const LabNode::Visit at_home{guest};
  Json listed;
  ASSERT_TRUE(eventually([&] {
    listed = Json::parse(run_program(command_of("fracas", {"--list", "--json"})).output)["servers"];
    return listed.size() >= 4;
  }));
  std::vector<std::string> names;
  for (const Json& server : listed) {
    names.push_back(server["name"]);
    EXPECT_EQ(server["rooms"].at(0)["pack"], "yard");
    EXPECT_EQ(refusal_at(server["link"]), "") << server["name"];
  }
  EXPECT_THAT(names, UnorderedElementsAre("One", "Two", "Six", "Own"));
}

TEST_F(Discovery, AnswersOnlyAWholeQuestionFromItsOwnNetworkAndWithNoMoreBytes) {
  const ScratchFolder folder;
  std::string rooms;
  for (int room = 0; room < 60; ++room) rooms += fmt::format("[[room]]\nname = '{:r<64}'\n", room);
  const LabNode& machine = lab.public_machine();
  const RunningServer server = host_on(machine, {"--config", folder.write("server.toml", rooms)});
  const LabNode& faraway = lab.public_machine();
  faraway.shell(
      "ip address flush dev eth0; ip address add 203.0.113.5/24 dev eth0; ip route add default dev "
      "eth0");
  machine.shell("ip route add 203.0.113.0/24 dev eth0");
  const auto socket_on = [](const LabNode& node) {
    return node.run([] { return open_discovery_socket(0).value(); });
  };
  const LabNode& neighbour = lab.public_machine();
  const std::array sockets{socket_on(faraway), socket_on(neighbour), socket_on(neighbour)};
  const Address target{parse_ip_address(machine.ip).value(), discovery_port};
  for (int round = 0; round < 2; ++round) {
    send_datagram(sockets[0], target, discovery_question());
    send_datagram(sockets[1], target, discovery_question().substr(0, 100));
    send_datagram(sockets[2], target, discovery_question());
    const std::string answer = receive_datagram(sockets[2]);
    EXPECT_LE(answer.size(), discovery_question().size());
    EXPECT_GT(read_local_advert(answer, target.ip).value().info.rooms.size(), 5);
  }
  for (const std::size_t unanswered : {0U, 1U})
    EXPECT_EQ(
        UdpReader{}.drain(sockets.at(unanswered), 1, [](const AddressPair&, std::string_view) {}),
        0);
}

TEST(Adverts, NamesStayTextAndQuickPlayTakesTheBusiestOpenRoom) {
  proto::FromHub message;
  const auto add = [&](const std::string& name, const std::string& pack,
                       std::uint32_t people) -> proto::ServerListing& {
    proto::Advert& advert = *message.mutable_list()->add_servers();
    advert.set_key(std::string(32, 'k'));
    proto::ServerListing& listing = *advert.mutable_listing();
    listing.set_name(name);
    listing.set_protocol_version(protocol_version);
    proto::RoomListing& room = *listing.add_rooms();
    room.set_name("hall");
    room.set_pack(pack);
    room.set_people(people);
    room.set_max_players(8);
    return listing;
  };
  // NOLINTNEXTLINE(misc-misleading-bidirectional): it is meant to mislead
  add("Quiet\x1b[2J\n\u202e", "witch", 1);
  add("Full", "arena", 8);
  add("Locked", "arena", 7).mutable_rooms(0)->set_has_password(true);
  add("Club", "arena", 7).mutable_rooms(0)->set_members_only(true);
  add("Old", "arena", 7).set_protocol_version(protocol_version - 1);
  add("\u00c9t\u00e9", "arena", 3);
  const auto servers = read_hub_list(message.SerializeAsString(), {"hub", 1}).value();
  EXPECT_THAT(servers[0].info.name, testing::MatchesRegex("Quiet[ -~]+"));
  const auto best = [&](std::string_view search) {
    const auto room = best_room(rooms_matching(servers, search));
    return room ? room->server - servers.data() : -1;
  };
  EXPECT_EQ(best(""), 5);
  EXPECT_EQ(best("\u00e9T\u00c9 Arena"), 5);
  EXPECT_EQ(best(" WITCH "), 0);
  EXPECT_EQ(best("full"), -1);
}

}  // namespace
}  // namespace fracas
