#include <csignal>
#include <future>
#include <thread>

#include <gmock/gmock.h>
#include <httplib.h>

#include "tests/suites/e2e/network/remote_admin.hpp"

namespace fracas {
namespace {

using testing::ElementsAre;

Finished run_manuals_block(const std::string& block, const RunningServer& server,
                           Arguments environment = {}) {
  environment.push_back("FRACAS_DATA=" + server.data().string());
  environment.push_back("PATH=/usr/bin:/bin:" + built_program("").string());
  return run_program({"bash", "-c", "set -eo pipefail\n" + manual_block("operating.md", block)},
                     environment);
}

TEST(Evening, TwentyShortVisitsLeaveNothingBehind) {
  const RunningServer server{{"--bots=4"}};
  const Process spectator{
      command_of("fracas-swarm", {server.address(), "--players=1", "--spectate", "--seconds=600"})};
  Players players;
  for (int visit = 0; visit < 20; ++visit) {
    Connection& visitor = players.join(server.address());
    visitor.link().leave();
    ASSERT_TRUE(eventually([&] { return room_status(server, "arena")["players"] == 0; }));
  }
  EXPECT_EQ(admin_json(server, {"matches"})["matches"], Json::array());
  EXPECT_THAT(server.logs(), testing::IsEmpty());
}

TEST(Evening, PhasePlaylistTallyAndChangesOutliveAKillInEachPhase) {
  const ScratchFolder folder;
  const std::string lingering = house_rules(folder, "results_time = '100 s'");
  RunningServer server{
      {"--config",
       folder.write(
           "server.toml",
           fmt::format("[[room]]\nname = 'a'\nstart = 'ready'\nplaylist = [{{ pack = '{}', "
                       "time_limit = '1 s' }}, {{ pack = 'trail' }}, {{ pack = 'witch' }}]",
                       lingering))}};
  Crowd crowd{server.address(), 2};
  const auto survives_in = [&](const std::string& phase) {
    ASSERT_TRUE(reaches_phase(server, phase));
    // A command waits for the store, and a match for its log.
    ASSERT_EQ(server.admin({"say", "hold on"}).status, 0);
    const Json before = room_status(server, "a");
    ASSERT_TRUE(eventually([&] {
      if (phase == "waiting") return true;
      const Finished info =
          run_program(command_of("fracas-replay", {"info", "--json", before["log"]}));
      return info.status == 0 && Json::parse(info.output)["complete"] == (phase == "results");
    }));
    const Json tally = admin_json(server, {"tally"});
    server.stop(SIGKILL);
    server.start();
    ASSERT_TRUE(players_connect(server, 2));
    for (const char* field : {"phase", "pack", "map", "paused", "log"})
      EXPECT_EQ(room_status(server, "a")[field], before[field]) << phase << ' ' << field;
    EXPECT_EQ(admin_json(server, {"tally"}), tally);
  };
  survives_in("results");
  EXPECT_EQ(admin_json(server, {"tally"})["players"].size(), 2);

  ASSERT_EQ(server.admin({"set", "--min-players", "3"}).status, 0);
  ASSERT_EQ(server.admin({"skip"}).status, 0);
  survives_in("waiting");
  EXPECT_EQ(room_status(server, "a")["pack"], "trail");

  ASSERT_EQ(server.admin({"start"}).status, 0);
  ASSERT_TRUE(plays_on(server, 30));
  ASSERT_EQ(server.admin({"pause"}).status, 0);
  survives_in("playing");
  ASSERT_EQ(server.admin({"resume"}).status, 0);
  EXPECT_TRUE(plays_on(server, 30));
  ASSERT_EQ(server.admin({"skip"}).status, 0);
  EXPECT_EQ(room_status(server, "a")["pack"], "witch");
  EXPECT_EQ(admin_json(server, {"leaderboard"})["players"].at(0)["matches"], 1);
  EXPECT_EQ(crowd.finish()["playing"], 2);
}

TEST(Evening, LimitsThatWereSetAreInTheLogUntilAReload) {
  RunningServer server;
  Crowd crowd{server.address(), 1};
  ASSERT_EQ(server.admin({"set", "--pack", "trail", "--time-limit", "1 s", "--now"}).status, 0);
  ASSERT_TRUE(server.says("match of trail began") && reaches_phase(server, "results"));
  const Json match = admin_json(server, {"matches"})["matches"].at(0);
  EXPECT_EQ(match["ticks"], 60);
  ASSERT_TRUE(server.says("-arena-") && eventually([&] {
                return Json::parse(replay_output(
                           {"info", "--json", server.logs().back()}))["complete"] == true;
              }));
  EXPECT_THAT(replay_output({"verify", server.logs().back()}), HasSubstr("Verified"));
  expect_one_line(server.admin({"set", "--map", "nowhere"}), 1, "nowhere");
  ASSERT_EQ(server.admin({"reload"}).status, 0);
  ASSERT_EQ(server.admin({"skip"}).status, 0);
  EXPECT_EQ(room_status(server, "arena")["pack"], "arena");
}

TEST(Watch, TellsOfAMatchFromJoinToEndAndOfNoTeamChat) {
  const RunningServer server{{"--time-limit", "1 s"}};
  const Process watch{command_of("fracas-server", {"admin", "--data", server.data(), "watch"})};
  ASSERT_TRUE(has_begun_watching(watch));
  Players players;
  Link& link = players.join(server.address(), {.name = "A\"da"}).link();
  link.chat("psst", true);
  link.chat("hello", false);
  ASSERT_TRUE(players.until([&] { return link.room_phase() == Phase::results; }));
  link.leave();
  const std::vector<Json> lines = watched_until(watch, "leave");
  std::vector<std::string> types(lines.size());
  std::ranges::transform(lines, types.begin(),
                         [](const Json& line) { return line["type"].get<std::string>(); });
  ASSERT_THAT(types, ElementsAre("join", "chat", "match_start", "match_end", "leave"));
  EXPECT_EQ(lines[1]["name"], "A\"da");
  EXPECT_EQ(lines[1]["text"], "hello");
  ASSERT_TRUE(server.says("saved"));
  EXPECT_EQ(lines[3]["match"], admin_json(server, {"matches"})["matches"].at(0));
}

TEST(Watch, AReaderThatStopsIsDroppedAndHoldsUpNothing) {
  const ScratchFolder folder;
  std::string rooms;
  for (int room = 0; room < 100; ++room) rooms += fmt::format("[[room]]\nname = 'r{}'\n", room);
  const RunningServer server{
      {"--config", folder.write("server.toml", rooms), "--log-level=warning"}};
  Process stopped{command_of("fracas-server", {"admin", "--data", server.data(), "watch"})};
  ASSERT_TRUE(has_begun_watching(stopped));
  stopped.signal(SIGSTOP);
  std::string line;
  for (int character = 0; character < 200; ++character) line += "😀";
  for (int round = 0; round < 40; ++round) ASSERT_EQ(server.admin({"say", line}).status, 0);
  stopped.signal(SIGCONT);
  EXPECT_EQ(stopped.wait(), 1);
  EXPECT_THAT(stopped.errors(), HasSubstr("too slowly"));
}

TEST(Watch, TheManualsLinePostsAResultWithTheNameAsText) {
  httplib::Server webhook;
  std::promise<std::string> posted;
  webhook.Post("/hook", [&](const httplib::Request& request, httplib::Response& /*response*/) {
    posted.set_value(request.body);
  });
  const int port = webhook.bind_to_any_port("127.0.0.1");
  std::jthread listener{[&] { webhook.listen_after_bind(); }};
  RunningServer server{{"--time-limit", "1 s"}};
  auto shell = std::async(std::launch::async, [&] {
    return run_manuals_block("webhook", server,
                             {fmt::format("WEBHOOK=http://127.0.0.1:{}/hook", port)});
  });
  Players players;
  players.join(server.address(), {.name = "`$(id)\\\" @everyone"});
  std::future<std::string> body = posted.get_future();
  const bool has_come = players.until(
      [&] { return body.wait_for(std::chrono::seconds{0}) == std::future_status::ready; });
  server.stop(SIGTERM);
  shell.wait();
  webhook.stop();
  ASSERT_TRUE(has_come) << shell.get().errors;
  const Json message = Json::parse(body.get());
  EXPECT_THAT(message["content"].get<std::string>(), HasSubstr("`'$(id)\\\" @everyone`"));
  EXPECT_EQ(message["allowed_mentions"]["parse"], Json::array());
}

TEST(ManualsTournament, RunsFromTheEntriesToTheFinalTable) {
  const ScratchFolder folder;
  const RunningServer server{
      {"--config", folder.write("server.toml", manual_block("operating.md", "tournament", "toml")),
       "--time-limit", "2 s"}};
  const std::array<RemoteUser, 4> entrants;
  const RemoteUser referee;
  std::string entries;
  for (const RemoteUser& entrant : entrants) entries += entrant.identity() + '\n';
  const auto run = [&](const std::string& block) {
    Arguments environment = referee.environment();
    environment.insert(environment.end(),
                       {"ENTRIES=" + folder.write("entries.txt", entries).string(),
                        "REFEREE=" + referee.identity(), "SERVER=" + server.address()});
    const Finished done = run_manuals_block(block, server, environment);
    EXPECT_EQ(done.status, 0) << block << ": " << done.errors;
    return done.output;
  };
  run("entries");
  EXPECT_THAT(refusal_at(server.address()), HasSubstr("for members"));

  Players players;
  std::vector<Connection*> teams;
  for (const char* name : {"Ada", "Bo", "Cy", "Di"})
    teams.push_back(
        &players.join(server.address(), {.name = name}, entrants.at(teams.size()).game_identity));
  run("teams");
  const Link& ada = teams[0]->link();
  for (const char* map : {"meadow", "keep"}) {
    ASSERT_TRUE(players.until([&] { return ada.room_phase() == Phase::waiting; }));
    EXPECT_EQ(room_status(server, "cup")["map"], map);
    for (Connection* player : teams) player->link().set_ready(true);
    ASSERT_TRUE(players.until([&] { return ada.room_phase() == Phase::results; }));
    ASSERT_EQ(server.admin({"skip"}).status, 0);
  }
  run("refereeing");
  const Json matches = admin_json(server, {"matches"})["matches"];
  ASSERT_EQ(matches.size(), 2);
  for (const Json& match : matches) {
    for (const Json& score : match["scores"])
      EXPECT_EQ(score["team"], score["name"] == "Ada" || score["name"] == "Bo" ? 1 : 2);
  }
  EXPECT_THAT(run("table"), testing::ContainsRegex("matches +2"));
  EXPECT_EQ(admin_json(server, {"leaderboard"})["players"].size(), 4);
  EXPECT_TRUE(players.until([&] { return refusal_of(*teams[0]) == RefusalReason::members_only; }));
}

}  // namespace
}  // namespace fracas
