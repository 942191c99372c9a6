#include <csignal>

#include <fmt/core.h>

#include "tests/support/operator/operator.hpp"

namespace fracas {
namespace {

std::string first_players_name(const RunningServer& server) {
  return admin_json(server, {"players"})["players"][0]["name"];
}

TEST(Admin, ListsMutesAndKicksAPlayerAndReportsEachAction) {
  const RunningServer server;
  Crowd crowd{server.address(), 1};
  const std::string name = first_players_name(server);
  EXPECT_THAT(server.admin({"players"}).output, AllOf(HasSubstr(name), HasSubstr("127.0.0.1")));
  EXPECT_EQ(server.admin({"mute", name}).status, 0);
  EXPECT_EQ(admin_json(server, {"players"})["players"][0]["muted"], true);
  EXPECT_EQ(server.admin({"say", "back", "in\n5"}).status, 0);
  EXPECT_EQ(server.admin({"kick", "Nobody"}).status, 1);
  EXPECT_EQ(server.admin({"kick", name, "--reason", "camping"}).status, 0);
  EXPECT_THAT(crowd.parting_words(), HasSubstr("camping"));
  EXPECT_TRUE(server.says(fmt::format(R"(admin: muted "{}")", name)));
  EXPECT_TRUE(server.says(R"(admin: said: back in\u000a5)"));
  EXPECT_TRUE(server.says(fmt::format(R"(admin: kicked "{}" in arena: camping)", name)));
}

TEST(Admin, MuteAndItsLiftingOutliveAKill) {
  RunningServer server;
  const Crowd crowd{server.address(), 1};
  const std::string name = first_players_name(server);
  for (const bool muted : {true, false}) {
    ASSERT_EQ(server.admin({muted ? "mute" : "unmute", name}).status, 0);
    server.stop(SIGKILL);
    server.start();
    ASSERT_TRUE(players_connect(server, 1));
    EXPECT_EQ(admin_json(server, {"players"})["players"][0]["muted"], muted);
  }
}

TEST(Admin, FindsTheUsersOwnServer) {
  const ScratchFolder home;
  const Arguments environment{"XDG_DATA_HOME=" + home.path().string()};
  Process server{command_of("fracas-server", {"--bind=127.0.0.1", "--port=0", "--name=Mine"}),
                 environment};
  ASSERT_TRUE(await_port(server));
  EXPECT_THAT(run_program(command_of("fracas-server", {"admin", "status"}), environment).output,
              HasSubstr("Mine"));
}

TEST(Admin, BanOfANameSparesOthersAtThatAddress) {
  const RunningServer server;
  Crowd crowd{server.address(), 2};
  const Json player = admin_json(server, {"players"})["players"][0];
  ASSERT_EQ(server.admin({"ban", player["name"]}).status, 0);
  EXPECT_EQ(admin_json(server, {"bans"})["bans"][0]["identity"], player["identity"]);
  EXPECT_TRUE(players_connect(server, 1));
  EXPECT_EQ(refusal_at(server.address()), "");
}

TEST(Admin, BanKeepsItsReasonAndExpiryThroughAKill) {
  RunningServer server;
  Crowd crowd{server.address(), 1};
  ASSERT_EQ(server.admin({"ban", "127.0.0.0/8", "--for", "1h", "--reason", "it's 刷屏"}).status, 0);
  const Json bans = admin_json(server, {"bans"});
  EXPECT_THAT(crowd.parting_words(), HasSubstr("it's 刷屏"));
  server.stop(SIGKILL);
  server.start();

  EXPECT_EQ(admin_json(server, {"bans"}), bans);
  const std::string day = bans["bans"][0]["until"].get<std::string>().substr(0, 10);
  EXPECT_THAT(refusal_at(server.address()), AllOf(HasSubstr("it's 刷屏"), HasSubstr(day)));
  EXPECT_EQ(server.admin({"unban", "127.0.0.1"}).status, 1);
  EXPECT_EQ(server.admin({"unban", bans["bans"][0]["id"].dump()}).status, 0);
  EXPECT_EQ(refusal_at(server.address()), "");
}

TEST(Admin, BanEndsByItself) {
  const RunningServer server;
  ASSERT_EQ(server.admin({"ban", "127.0.0.1", "--for", "1s"}).status, 0);
  EXPECT_TRUE(eventually([&] { return admin_json(server, {"bans"})["bans"].empty(); }));
  EXPECT_EQ(refusal_at(server.address()), "");
}

TEST(Admin, OpenedRoomLastsUntilItIsClosed) {
  RunningServer server;
  ASSERT_EQ(server.admin({"open", "duel", "--pack", "trail", "--max-players", "2"}).status, 0);
  EXPECT_EQ(server.admin({"open", "duel"}).status, 1);
  EXPECT_EQ(server.admin({"open", "other", "--map", "nowhere"}).status, 1);
  Crowd crowd{server.address() + "/duel", 2};
  EXPECT_THAT(refusal_at(server.address() + "/duel"), HasSubstr("full"));
  ASSERT_TRUE(reaches_phase(server, "playing", "duel"));

  server.stop(SIGTERM);
  server.start();
  ASSERT_TRUE(players_connect(server, 2));
  EXPECT_EQ(room_status(server, "duel")["pack"], "trail");
  EXPECT_EQ(server.logs().size(), 1);

  ASSERT_EQ(server.admin({"close", "duel"}).status, 0);
  EXPECT_THAT(crowd.parting_words(), HasSubstr("closed"));
  server.stop(SIGTERM);
  server.start();
  EXPECT_TRUE(room_status(server, "duel").is_null());
}

TEST(Admin, ChangeOfMapEndsAMatchWhoseResultAndLogAreListed) {
  const RunningServer server{{"--map=meadow"}};
  const Crowd crowd{server.address(), 1};
  ASSERT_TRUE(plays_on(server, 5));
  EXPECT_THAT(server.admin({"map", "kepe"}).errors, HasSubstr("keep"));
  ASSERT_EQ(server.admin({"map", "keep"}).status, 0);
  EXPECT_TRUE(eventually([&] { return room_status(server, "arena")["map"] == "keep"; }));
  ASSERT_TRUE(server.says("saved"));

  const Json match = admin_json(server, {"matches"})["matches"].at(0);
  EXPECT_EQ(match["map"], "meadow");
  EXPECT_EQ(match["scores"].at(0)["name"], first_players_name(server));
  EXPECT_EQ(Json::parse(replay_output({"info", match["log"], "--json"}))["ticks"], match["ticks"]);
}

TEST(Admin, DrainLetsTheMatchEndAndThenStops) {
  RunningServer server;
  Crowd crowd{server.address(), 1};
  ASSERT_TRUE(reaches_phase(server, "playing"));
  ASSERT_EQ(server.admin({"drain"}).status, 0);
  EXPECT_NE(refusal_at(server.address()), "");
  EXPECT_TRUE(plays_on(server, 30));
  EXPECT_EQ(crowd.finish()["playing"], 1);
  EXPECT_EQ(server.process().wait(), 0);
}

TEST(Admin, OpenedRoomIsBackAfterADrain) {
  RunningServer server;
  ASSERT_EQ(server.admin({"open", "duel", "--max-players=2"}).status, 0);
  ASSERT_EQ(server.admin({"drain"}).status, 0);
  ASSERT_EQ(server.process().wait(), 0);
  server.start();
  EXPECT_EQ(room_status(server, "duel")["max_players"], 2);
}

TEST(Admin, OpenedRoomFollowsItsModelsPasswordButNeverLosesIt) {
  const ScratchFolder folder;
  const auto with_password = [&](std::string_view password) {
    return folder.write(
        "server.toml", fmt::format("[[room]]\n[[room]]\nname = 'club'\npassword = '{}'", password));
  };
  RunningServer server{{"--config", with_password("old")}};
  ASSERT_EQ(server.admin({"open", "club-2"}).status, 0);
  with_password("new");
  ASSERT_EQ(server.admin({"reload"}).status, 0);
  folder.write("server.toml", "[[room]]");
  ASSERT_EQ(server.admin({"reload"}).status, 0);
  EXPECT_EQ(room_status(server, "club-2")["password"], true);

  server.stop(SIGKILL);
  server.start();
  EXPECT_THAT(refusal_at(server.address() + "/club-2"), HasSubstr("password"));
  EXPECT_EQ(refusal_at(server.address() + "/club-2", {"--password=new"}), "");
}

class Reload : public testing::Test {
 protected:
  void SetUp() override { ASSERT_TRUE(reaches_phase(server, "playing")); }
  void edit(std::string_view text) const { folder.write("server.toml", text); }

  ScratchFolder folder;
  RunningServer server{
      {"--config", folder.write("server.toml", "name = 'Old'\n[[room]]\nname = 'a'")}};
  Crowd crowd{server.address(), 2};
};

TEST_F(Reload, AppliesChangesAndDropsNobodyWithPacksFromTheNextMatch) {
  edit(
      "name = 'New'\nmetrics_bind = '::1'\n[[room]]\nname = 'a'\npack = 'trail'\nmax_players = "
      "1\n[[room]]\nname = 'b'");
  server.process().signal(SIGHUP);
  ASSERT_TRUE(server.says("reloaded; opened b; metrics_bind will change at the next start"));
  EXPECT_EQ(admin_json(server, {"status"})["name"], "New");
  EXPECT_EQ(refusal_at(server.address() + "/b"), "");
  EXPECT_THAT(refusal_at(server.address() + "/a"), HasSubstr("full"));
  EXPECT_EQ(room_status(server, "a")["pack"], "arena");

  ASSERT_EQ(server.admin({"map", "forest-path", "--room", "a"}).status, 0);
  EXPECT_TRUE(eventually([&] { return room_status(server, "a")["pack"] == "trail"; }));
  ASSERT_TRUE(plays_on(server, 30));
  const Json report = crowd.finish();
  EXPECT_EQ(report["playing"], 2);
  EXPECT_EQ(report["resumed"], 0);
}

TEST_F(Reload, BadFileLeavesTheOldSettingsInForce) {
  for (const char* line : {"max_players = 0", "pack = 'nowhere'"}) {
    edit(fmt::format("name = 'New'\n[[room]]\n{}", line));
    const Finished reload = server.admin({"reload"});
    EXPECT_EQ(reload.status, 1);
    EXPECT_THAT(reload.errors, HasSubstr("server.toml:"));
  }
  server.process().signal(SIGHUP);
  EXPECT_TRUE(server.says("the old settings stay in force"));
  EXPECT_EQ(admin_json(server, {"status"})["name"], "Old");
  EXPECT_EQ(crowd.finish()["playing"], 2);
}

TEST_F(Reload, RoomThatIsBackInTheFileAdmitsPlayersAgain) {
  edit("[[room]]\nname = 'b'");
  ASSERT_EQ(server.admin({"reload"}).status, 0);
  EXPECT_NE(refusal_at(server.address() + "/a"), "");
  edit("[[room]]\nname = 'a'");
  ASSERT_EQ(server.admin({"reload"}).status, 0);
  EXPECT_EQ(refusal_at(server.address() + "/a"), "");
  EXPECT_EQ(crowd.finish()["playing"], 2);
}

TEST_F(Reload, RoomThatIsGoneFromTheFileClosesOnceItIsEmpty) {
  edit("[[room]]\nname = 'b'");
  ASSERT_EQ(server.admin({"reload"}).status, 0);
  EXPECT_TRUE(plays_on(server, 30));
  EXPECT_EQ(crowd.finish()["playing"], 2);
  EXPECT_TRUE(eventually([&] { return room_status(server, "a").is_null(); }));
  EXPECT_EQ(refusal_at(server.address()), "");
}

}  // namespace
}  // namespace fracas
