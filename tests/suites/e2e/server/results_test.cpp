#include <csignal>

#include <gmock/gmock.h>

#include "tests/support/operator/operator.hpp"

namespace fracas {
namespace {

// The newest, once there are so many, having checked that its log tells the same.
Json agreed_result(const RunningServer& server, std::size_t count) {
  Json match;
  EXPECT_TRUE(eventually([&] {
    const Json matches = admin_json(server, {"matches"})["matches"];
    if (matches.size() < count || matches[0]["log"].get<std::string>().empty()) return false;
    match = matches[0];
    return Json::parse(replay_output({"info", "--json", match["log"]}))["ending"] != "open";
  }));
  const Json info = Json::parse(replay_output({"info", "--json", match["log"]}));
  EXPECT_EQ(Json(info.value("match_ending", "aborted")), match["ending"]);
  EXPECT_EQ(Json(info.value("verdict", "undecided")), match["verdict"]);
  EXPECT_EQ(Json(info.value("winner", "")), match["winner"]);
  EXPECT_EQ(info["players"].size(), match["scores"].size());
  return match;
}

TEST(Results, OfAMatchThatAllLeaveAreAbandonedAndKeepEveryone) {
  const RunningServer server{{"--pack=arena-teams"}};
  Crowd crowd{server.address(), 4};
  ASSERT_TRUE(plays_on(server, 30));
  const Json player = admin_json(server, {"players"})["players"][0];
  crowd.finish();
  const Json match = agreed_result(server, 1);
  EXPECT_EQ(match["id"], 1);
  EXPECT_EQ(match["ending"], "abandoned");
  EXPECT_EQ(match["verdict"], "undecided");
  ASSERT_EQ(match["scores"].size(), 4);
  const auto has_name = [&](const Json& score) { return score["name"] == player["name"]; };
  const Json score = *std::find_if(match["scores"].begin(), match["scores"].end(), has_name);
  EXPECT_EQ(score["identity"], player["identity"]);
  EXPECT_EQ(score["team"], 1);
  EXPECT_EQ(player["team"], 1);
  EXPECT_EQ(score["left"], true);
}

TEST(Results, OfAMatchThatTheOperatorCutsShortAreAborted) {
  RunningServer server{{"--pack=trail"}};
  const Crowd crowd{server.address(), 2};
  ASSERT_TRUE(plays_on(server, 30));
  ASSERT_EQ(server.admin({"map", "glade"}).status, 0);
  EXPECT_EQ(agreed_result(server, 1)["ending"], "aborted");
  ASSERT_TRUE(plays_on(server, 30));
  server.stop(SIGTERM);
  server.start({"--pack=trail", "--map=marsh"});
  const Json set_aside = agreed_result(server, 2);
  EXPECT_EQ(set_aside["ending"], "aborted");
  EXPECT_NE(set_aside["scores"][0]["identity"], "");
}

TEST(Results, OfADecidedMatchHaveWhoLeftBeforeARestart) {
  const ScratchFolder folder;
  RunningServer server{
      {"--pack", house_rules(folder, "time_limit = '4 s'\nresults_time = '100 s'")}};
  const Crowd crowd{server.address(), 1};
  ASSERT_TRUE(plays_on(server, 5));
  ASSERT_EQ(refusal_at(server.address()), "");
  ASSERT_TRUE(plays_on(server, 5));
  server.stop(SIGTERM);
  server.start();
  const Json match = agreed_result(server, 1);
  EXPECT_EQ(match["ending"], "decided");
  ASSERT_EQ(match["scores"].size(), 2);
  for (const Json& score : match["scores"]) {
    EXPECT_EQ(score["left"], score["name"] == "Late1");
    EXPECT_NE(score["identity"], "");
  }
}

TEST(TakeOver, IsFollowedByAMatchWithAsManyPlayers) {
  const ScratchFolder folder;
  RunningServer original{
      {"--bots=4", "--pack", house_rules(folder, "time_limit = '1 s'\nresults_time = 1")}};
  const Crowd first{original.address(), 1};
  const std::string log = agreed_result(original, 1)["log"];
  const RunningServer server{{"--from", log, "--tick=30"}};
  const Crowd heir{server.address(), 1};
  ASSERT_TRUE(eventually([&] { return server.logs().size() >= 3; }));
  EXPECT_EQ(Json::parse(replay_output({"info", "--json", server.logs()[1]}))["players"].size(), 4);
}

}  // namespace
}  // namespace fracas
