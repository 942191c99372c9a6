// What the tests of links share.
#pragma once

#include "client/connection/browser.hpp"
#include "shared/reach/invite.hpp"
#include "tests/support/hub/running_hub.hpp"
#include "tests/support/lab.hpp"
#include "tests/support/loopback/players.hpp"
#include "tests/support/operator/operator.hpp"

namespace fracas {

// A small pack, in a room that never gets past its lobby.
inline Arguments quiet_room(Arguments more) {
  more.insert(more.end(), {"--pack", fixture("packs/yard"), "--min-players=32"});
  return more;
}

inline std::string link_of(const RunningServer& server, Arguments words = {}) {
  words.insert(words.begin(), "invite");
  return admin_json(server, words)["link"];
}

// On loopback the server's own address would always win.
inline Invite by_hub_alone(const std::string& link) {
  Invite invite = parse_link(link).value();
  invite.addresses.clear();
  return invite;
}

// It broadcasts, so it is for a network of the test's own.
inline std::vector<FoundServer> servers_found(const std::vector<ServerAddress>& hubs = {}) {
  Network network{{}};
  Browser browser{network, hubs};
  EXPECT_TRUE(eventually([&] {
    browser.update(std::chrono::steady_clock::now());
    return browser.is_done();
  }));
  return browser.servers();
}

class InLab : public testing::Test {
 protected:
  void SetUp() override {
    if (!lab) GTEST_SKIP() << Lab::refused;
  }

  static RunningServer host_on(const LabNode& machine, Arguments arguments) {
    arguments.emplace_back("--bind=::");
    return machine.run([&] { return RunningServer{quiet_room(arguments)}; });
  }

  Lab lab;
};

}  // namespace fracas
