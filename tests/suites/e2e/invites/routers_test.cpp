#include <gmock/gmock.h>

#include "tests/suites/e2e/invites/fixture.hpp"

namespace fracas {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

class ThroughRouters : public InLab {
 protected:
  void SetUp() override {
    InLab::SetUp();
    if (!lab) return;
    hubs_machine = &lab.public_machine();
    hubs_machine->run([&] { hub.emplace(Arguments{}, hubs_machine->ip); });
  }

  RunningServer host_with_hub(const LabNode& machine, Arguments more = {}) {
    more.push_back("--hub=" + hub->address());
    return host_on(machine, more);
  }

  // A busy machine may spoil any one try, so it fails only if none is as wanted.
  static testing::AssertionResult plays(const LabNode& guest, const std::string& link, int relayed,
                                        int on_tcp) {
    Finished swarm;
    const bool held = eventually([&] {
      swarm = guest.run([&] {
        return run_program(
            command_of("fracas-swarm", {link, "--players=1", "--seconds=2", "--json"}));
      });
      if (swarm.status != 0) return false;
      const Json report = Json::parse(swarm.output);
      return report["relayed"] == relayed && report["on_tcp"] == on_tcp &&
             report["join_seconds"] <= 3 && report["longest_gap_ms"] <= 250;
    });
    return testing::AssertionResult{held} << swarm.output << swarm.errors;
  }

  const LabNode* hubs_machine = nullptr;
  std::optional<RunningHub> hub;
};

TEST_F(ThroughRouters, ThatKeepThePortOrACarriersPlayGoesDirect) {
  const LabNode& plain = lab.home(Nat::keeps_port);
  const LabNode& behind_carrier =
      lab.machine_behind(lab.router(Nat::keeps_port, &lab.router(Nat::keeps_port)));
  const std::array servers{host_with_hub(plain), host_with_hub(behind_carrier)};
  EXPECT_TRUE(plays(lab.home(Nat::keeps_port), link_of(servers[0]), 0, 0));
  EXPECT_TRUE(plays(behind_carrier, link_of(servers[0]), 0, 0));
  EXPECT_TRUE(plays(plain, link_of(servers[1]), 0, 0));
}

TEST_F(ThroughRouters, WithASymmetricOneOnEitherSidePlayIsRelayedOverUdp) {
  const LabNode& plain = lab.home(Nat::keeps_port);
  const LabNode& symmetric = lab.home(Nat::symmetric);
  const std::array servers{host_with_hub(plain), host_with_hub(symmetric)};
  EXPECT_TRUE(plays(symmetric, link_of(servers[0]), 1, 0));
  EXPECT_TRUE(plays(plain, link_of(servers[1]), 1, 0));
}

TEST_F(ThroughRouters, WithUdpBlockedOnEitherSidePlayIsRelayedOverTcp) {
  const LabNode& plain = lab.home(Nat::keeps_port);
  const LabNode& blocked = lab.home(Nat::blocks_udp);
  const std::array servers{host_with_hub(plain), host_with_hub(blocked)};
  EXPECT_TRUE(plays(blocked, link_of(servers[0]), 1, 1));
  EXPECT_TRUE(plays(plain, link_of(servers[1]), 1, 1));
}

TEST_F(ThroughRouters, BehindTheSameOnePlayGoesByLocalAddressesWithTheHubDownToo) {
  const LabNode& router = lab.router(Nat::keeps_port);
  const RunningServer server = host_with_hub(lab.machine_behind(router));
  const LabNode& guest = lab.machine_behind(router);
  const std::string link = link_of(server);
  EXPECT_TRUE(plays(guest, link, 0, 0));
  hub->kill();
  EXPECT_TRUE(plays(guest, link, 0, 0));
}

// The longest that a player goes without a snapshot, from now until `until` is done.
Duration longest_gap(Players& players, const Connection& player,
                     const std::function<bool()>& until) {
  Duration longest{};
  Instant last = Clock::now();
  std::uint64_t snapshots = player.link().stats().snapshots;
  EXPECT_TRUE(players.until([&] {
    longest = std::max(longest, Clock::now() - last);
    const bool has_news = std::exchange(snapshots, player.link().stats().snapshots) != snapshots;
    if (has_news) last = Clock::now();
    return until() && has_news;
  }));
  return longest;
}

TEST_F(ThroughRouters, TheChangeToADirectPathLeavesNoGap) {
  const LabNode& router = lab.router(Nat::keeps_port);
  const RunningServer server = host_with_hub(lab.machine_behind(router));
  const LabNode::Visit at_home{lab.home(Nat::keeps_port)};
  const std::string link = link_of(server);
  // Loses the host's first three punches, so that play begins on the relay.
  EXPECT_TRUE(eventually([&] {
    router.shell(
        "nft flush chain ip nat through; nft add rule ip nat through udp length 59 ip saddr "
        "192.168.1.11 "
        "ip daddr != " +
        hubs_machine->ip + " quota until 240 bytes drop");
    Players players;
    const Connection& guest = players.join(link);
    if (!guest.is_relayed()) return false;
    const Duration gap =
        longest_gap(players, guest, [&, end = Clock::now() + 2s] { return Clock::now() > end; });
    return !guest.is_relayed() && gap <= 250ms;
  }));
}

class HubRestart : public ThroughRouters, public testing::WithParamInterface<Nat> {};
INSTANTIATE_TEST_SUITE_P(GuestBehind, HubRestart, testing::Values(Nat::keeps_port, Nat::symmetric));

TEST_P(HubRestart, CostsADirectPlayerNothingAndARelayedOneSecondsAndKeepsTheLink) {
  const bool is_relayed = GetParam() == Nat::symmetric;
  const RunningServer server = host_with_hub(lab.home(Nat::keeps_port));
  const std::string link = link_of(server);
  const LabNode::Visit at_home{lab.home(GetParam())};
  EXPECT_TRUE(eventually([&] {
    Players players;
    Connection& guest = players.join(link);
    if (!players.keeps_playing(guest) || guest.is_relayed() != is_relayed) return false;
    const PlayerId player = guest.link().player();
    hub->kill();
    const Duration while_down =
        is_relayed ? Duration{} : longest_gap(players, guest, [&, end = Clock::now() + 2s] {
          return Clock::now() > end;
        });
    hubs_machine->run([&] { hub->start(); });
    std::optional<Instant> back_at;
    const Duration afterward = longest_gap(players, guest, [&] {
      if (!back_at && guest.link().stats().resumes > 0) back_at = Clock::now();
      return back_at && Clock::now() > *back_at + 1s;
    });
    EXPECT_EQ(guest.link().player(), player);
    const bool is_as_before = guest.is_relayed() == is_relayed;
    guest.link().leave();
    return is_as_before && std::max(while_down, afterward) <= (is_relayed ? 5s : 250ms);
  }));
  Players newcomers;
  EXPECT_TRUE(is_playing(newcomers.join(link)));
}

TEST_F(ThroughRouters, ABanByAddressHitsThatGuestAlone) {
  const RunningServer server = host_with_hub(lab.home(Nat::symmetric));
  const std::string link = link_of(server);
  const LabNode& griefers_router = lab.router(Nat::keeps_port);
  const LabNode& griefers = lab.machine_behind(griefers_router);
  Crowd friends = lab.home(Nat::keeps_port).run([&] { return Crowd{link, 1}; });
  ASSERT_TRUE(players_connect(server, 1));
  const LabNode::Visit at_home{griefers};
  Players players;
  const Connection& griefer = players.join(link, {.name = "Mallory"});
  ASSERT_TRUE(players.keeps_playing(griefer) && griefer.is_relayed());
  ASSERT_EQ(server.admin({"ban", "Mallory", "--with-address"}).status, 0);
  EXPECT_THAT(server.admin({"bans"}).output, HasSubstr(griefers_router.ip));
  EXPECT_THAT(refusal_at(link), HasSubstr("banned"));
  EXPECT_EQ(friends.finish()["playing"], 1);
}

TEST_F(ThroughRouters, AListedHomeGameKeepsItsAddressFromStrangers) {
  const LabNode& router = lab.router(Nat::keeps_port);
  const ScratchFolder data;
  Process game = lab.machine_behind(router).run([&] {
    return Process{
        command_of("fracas-server", quiet_room({"--local", "--bind=::", "--data", data.path(),
                                                "--listed=true", "--hub", hub->address()}))};
  });
  const RunningServer dedicated =
      host_with_hub(lab.public_machine(), {"--listed=true", "--name=Dedicated"});
  const LabNode& stranger = lab.home(Nat::keeps_port);
  std::map<std::string, Invite> listed;
  ASSERT_TRUE(eventually([&] {
    for (const FoundServer& server :
         stranger.run([&] { return servers_found({parse_hub_address(hub->address()).value()}); }))
      listed[server.info.name] = server.invite;
    return listed.size() == 2;
  }));
  EXPECT_THAT(listed["Fracas"].addresses, testing::IsEmpty());
  EXPECT_TRUE(plays(stranger, to_string(listed["Fracas"]), 1, 0));
  EXPECT_EQ(listed["Dedicated"].addresses.size(), 1);
  EXPECT_TRUE(plays(stranger, to_string(listed["Dedicated"]), 0, 0));
}

}  // namespace
}  // namespace fracas
