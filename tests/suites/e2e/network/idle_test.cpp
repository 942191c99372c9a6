#include <gmock/gmock.h>

#include "tests/support/loopback/players.hpp"
#include "tests/support/operator/operator.hpp"

namespace fracas {
namespace {

TEST(Idle, APlayerBecomesASpectatorAndTheRoomWakesForThemAgain) {
  const RunningServer server{{"--pack=trail", "--idle-seconds=1"}};
  Players players;
  Link& link = players.join(server.address()).link();
  ASSERT_TRUE(players.until([&] { return link.is_idle(); }));
  EXPECT_EQ(admin_json(server, {"players"})["players"][0]["state"], "spectating");
  link.spectate(false);
  EXPECT_TRUE(players.until([&] { return !link.is_idle() && link.own(); }));
}

}  // namespace
}  // namespace fracas
