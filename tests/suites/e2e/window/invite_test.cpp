#include "shared/reach/invite.hpp"

#include <gmock/gmock.h>

#include "shared/platform/files.hpp"
#include "tests/suites/e2e/window/desk.hpp"
#include "tests/support/hub/running_hub.hpp"
#include "tests/support/private_network.hpp"

namespace fracas {
namespace {

TEST(Inviting, AFriendFollowsTheCopiedLinkThroughAHubUntilThereIsANewOne) {
  const PrivateNetwork network;
  if (!network) GTEST_SKIP() << PrivateNetwork::refused;
  const RunningHub hub;
  const Desk hosts_desk;
  ASSERT_TRUE(write_file(hosts_desk.settings_file(), fmt::format("{}rivals = 0\nhubs = ['{}']",
                                                                 frugal_settings, hub.address())));
  Game host{hosts_desk, {"--name", "Ada"}};
  ASSERT_TRUE(host.shows("Title") && host.choose("Host for friends"));
  ASSERT_TRUE(host.shows("Host for friends") && host.choose("Start hosting"));
  ASSERT_TRUE(host.shows("Invite friends") && host.choose("Copy link"));
  Result<Invite> invite;
  ASSERT_TRUE(eventually([&] {
    invite = parse_link(
        run_program({"xclip", "-o", "-selection", "clipboard"}, hosts_desk.environment()).output);
    return invite && host.process().errors().find("registered with the hub") != std::string::npos;
  }));
  invite->addresses.clear();

  const Desk guests_desk;
  EXPECT_TRUE((Game{guests_desk, {"--clicked", "--", to_string(*invite)}}.shows("Lobby")));
  host.keys({"Down", "Down", "Down", "Left"});
  ASSERT_TRUE(host.says("focus on [New link]"));
  host.keys({"Return"});
  ASSERT_TRUE(host.says("made a new link"));
  const Desk latecomers_desk;
  Game latecomer{latecomers_desk, {"--clicked", "--", to_string(*invite)}};
  EXPECT_TRUE(latecomer.says("newest link") && latecomer.shows("Couldn't get in"));
}

TEST(Inviting, AClickedLinkThatIsCutSaysSoOnTheJoinPageWhereQuickPlayFindsAGameNearby) {
  const PrivateNetwork network;
  if (!network) GTEST_SKIP() << PrivateNetwork::refused;
  const RunningServer server{{"--bind=::", "--pack", yard_pack()}};
  const Desk desk;
  const Finished typed =
      run_program({built_program("fracas"), "fracas://join/abc"}, desk.environment());
  EXPECT_EQ(typed.status, 1);
  EXPECT_THAT(typed.errors, testing::HasSubstr("cut short"));
  Game game{desk, {"--name", "Ada", "--clicked", "--", "fracas://join/abc"}};
  ASSERT_TRUE(game.shows("Join a server") && game.says("listing 1 rooms"));
  game.click(526, 91);
  EXPECT_TRUE(game.shows("yard"));
}

}  // namespace
}  // namespace fracas
