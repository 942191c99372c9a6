#include <csignal>

#include <gmock/gmock.h>

#include "tests/support/loopback/players.hpp"
#include "tests/support/operator/operator.hpp"

namespace fracas {
namespace {

class Moderation : public testing::Test {
 protected:
  Identity window() const { return Identity::claim(home / "identities", "").value(); }
  Connection& join(const std::string& room, const std::string& name, const Identity& identity) {
    return players.join(server.address() + "/" + room, {.name = name}, identity);
  }

  ScratchFolder home;
  RunningServer server{{"--config", home.write("server.toml",
                                               "[[room]]\nname = 'a'\npack = 'trail'\n"
                                               "[[room]]\nname = 'b'\npack = 'trail'\n")}};
  Players players;
};

TEST_F(Moderation, AMuteOrBanOfEitherWindowHoldsForBoth) {
  const Identity first = window();
  const Identity second = window();
  const Connection& ada = join("a", "Ada", first);
  const Connection& alias = join("b", "Alias", second);
  ASSERT_EQ(server.admin({"mute", "Alias"}).status, 0);
  for (const Json& player : Json(admin_json(server, {"players"})["players"]))
    EXPECT_EQ(player["muted"], true);
  ASSERT_EQ(server.admin({"ban", "Alias"}).status, 0);
  EXPECT_TRUE(players.until([&] { return refusal_of(ada) && refusal_of(alias); }));
  EXPECT_EQ(refusal_of(join("a", "Third", window())), RefusalReason::banned);
}

TEST_F(Moderation, SomebodyWhoHasLeftCanBeMutedAndBannedAfterARestartToo) {
  const Identity pest = window();
  join("a", "pub2", pest);
  join("a", "pub3", Identity::throw_away());
  ASSERT_EQ(server.admin({"kick", "pub2"}).status, 0);
  EXPECT_EQ(server.admin({"mute", "pub2"}).status, 0);
  server.stop(SIGKILL);
  server.start();
  EXPECT_THAT(server.admin({"players"}).output, Not(HasSubstr("pub2")));
  const Json left = admin_json(server, {"players", "--recent"})["players"].back();
  EXPECT_EQ(left["name"], "pub2");
  EXPECT_EQ(left["state"], "left");
  EXPECT_EQ(left["address"], "127.0.0.1");
  EXPECT_EQ(left["muted"], true);
  EXPECT_THAT(server.admin({"ban", "pub4"}).errors,
              AllOf(HasSubstr("pub4"), Not(HasSubstr("pub3"))));
  EXPECT_EQ(server.admin({"ban", "pub2"}).status, 0);
  EXPECT_EQ(refusal_of(join("a", "fresh", pest)), RefusalReason::banned);
}

TEST_F(Moderation, ABanForOneRoomLeavesTheOthersOpen) {
  const Identity pest = window();
  join("a", "Pest", pest);
  EXPECT_THAT(server.admin({"ban", "Pest", "--room", "a"}).output, HasSubstr("from a"));
  server.stop(SIGKILL);
  server.start();
  EXPECT_EQ(admin_json(server, {"bans"})["bans"][0]["room"], "a");
  EXPECT_EQ(join("", "Pest", pest).link().ending().words, "You are banned from this room.");
  EXPECT_TRUE(is_playing(join("b", "Pest", pest)));
}

}  // namespace
}  // namespace fracas
