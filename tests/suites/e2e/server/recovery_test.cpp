#include <csignal>
#include <cstdlib>
#include <random>
#include <thread>

#include <fmt/core.h>
#include <sys/resource.h>

#include "shared/platform/files.hpp"
#include "tests/support/folders.hpp"
#include "tests/support/operator/operator.hpp"

namespace fracas {
namespace {

constexpr int crowd_size = 4;

unsigned number_in_variable(const char* name, unsigned otherwise) {
  const char* value = secure_getenv(name);
  return value ? static_cast<unsigned>(std::stoul(value)) : otherwise;
}

bool has_play(const std::vector<std::filesystem::path>& logs, std::size_t count) {
  return logs.size() == count && std::ranges::all_of(logs, [](const auto& log) {
           const Finished state =
               run_program(command_of("fracas-replay", {"state", log, "--tick=45"}));
           return state.status == 0;
         });
}

// A match that nobody can win, with players in it.
class Recovery : public testing::Test {
 protected:
  void SetUp() override {
    ASSERT_TRUE(plays_on(server, 60));
    // A kill may come next, and a busy disk may be seconds behind.
    ASSERT_TRUE(eventually([&] { return has_play(server.logs(), 1); }));
    ASSERT_EQ(server.admin({"say", "An admin action waits for the store."}).status, 0);
    log = server.logs().at(0);
  }

  Json info() const { return Json::parse(replay_output({"info", log, "--json"})); }

  int resumed_tick() {
    constexpr std::string_view mark = ".fracaslog at tick ";
    EXPECT_TRUE(server.says(mark));
    const std::string said = server.process().errors();
    return std::stoi(said.substr(said.find(mark) + mark.size()));
  }

  // Anybody who came back as somebody new would show as another join.
  void expect_one_match_with_the_same_characters() {
    ASSERT_TRUE(players_connect(server, crowd_size));
    ASSERT_TRUE(plays_on(server, 30));
    const Json report = crowd.finish();
    EXPECT_EQ(report["playing"], crowd_size);
    EXPECT_EQ(report["resumed"], crowd_size);
    EXPECT_EQ(report["decode_errors"], 0);
    EXPECT_EQ(server.stop(SIGTERM), 0);
    EXPECT_THAT(server.logs(), testing::ElementsAre(log));
    EXPECT_NO_THROW((void)replay_output({"verify", log}));
    EXPECT_EQ(std::ranges::count(replay_output({"events", log, "--type=join", "--json"}), '\n'),
              crowd_size);
  }

  ScratchFolder folder;
  RunningServer server{
      {"--pack", house_rules(folder, "score_limit = 1000000\ntime_limit = '3600 s'")}};
  Crowd crowd{server.address(), crowd_size};
  std::filesystem::path log;
};

// FRACAS_TEST_KILLS=100 makes this the long run, and FRACAS_TEST_SEED gives it other entries.
TEST_F(Recovery, PlayersGetTheirCharactersBackAfterEachKill) {
  const unsigned seed = number_in_variable("FRACAS_TEST_SEED", 1);
  fmt::print("seed {}\n", seed);
  std::mt19937 random{seed};
  int most_lost = 0;
  std::chrono::duration<double> slowest_return{};
  for (unsigned kills = number_in_variable("FRACAS_TEST_KILLS", 3); kills > 0; --kills) {
    std::this_thread::sleep_for(std::chrono::milliseconds{random() % 500});
    const int seen = room_status(server, "house")["tick"];
    server.stop(SIGKILL);
    const auto killed = std::chrono::steady_clock::now();
    server.start();
    most_lost = std::max(most_lost, seen - resumed_tick());
    if (random() % 4 == 0) {  // and again, while the players are on their way back
      std::this_thread::sleep_for(std::chrono::milliseconds{random() % 300});
      server.stop(SIGKILL);
      server.start();
      ASSERT_TRUE(players_connect(server, crowd_size));
    } else {
      ASSERT_TRUE(players_connect(server, crowd_size));
      slowest_return = std::max<decltype(slowest_return)>(
          slowest_return, std::chrono::steady_clock::now() - killed);
    }
    ASSERT_TRUE(plays_on(server, 20));
  }
  fmt::print(
      "lost at most {} ticks that a status, up to 15 ticks old, had shown; all were back within "
      "{:.2f} s\n",
      most_lost, slowest_return.count());
  expect_one_match_with_the_same_characters();
}

TEST_F(Recovery, CleanStopLosesNothingEvenWhenThePacksFilesHaveChanged) {
  const int seen = room_status(server, "house")["tick"];
  ASSERT_EQ(server.stop(SIGTERM), 0);
  const int stopped = info()["ticks"];
  EXPECT_GE(stopped, seen);
  (void)house_rules(folder, "time_limit = '1 s'");
  server.start();
  EXPECT_EQ(resumed_tick(), stopped);
  expect_one_match_with_the_same_characters();
}

TEST_F(Recovery, RoomWithOtherMapsClosesItsLogAndDestroysNoByteOfIt) {
  server.stop(SIGKILL);
  const std::string bytes = bytes_of(log);
  server.start({"--pack", folder / "house", "--map=keep"});
  EXPECT_TRUE(server.says("is set aside"));
  EXPECT_TRUE(bytes_of(log).starts_with(bytes));
  EXPECT_TRUE(players_connect(server, crowd_size));
  EXPECT_TRUE(eventually([&] { return server.logs().size() == 2; }));
}

TEST_F(Recovery, CrashesThatTheMatchDidNotCauseLeaveItAlone) {
  for (int crashes = 0; crashes < 3; ++crashes) {
    const rlimit no_core{};
    prlimit(server.process().id(), RLIMIT_CORE, &no_core, nullptr);
    // To the main thread, which ticks no room.
    tgkill(server.process().id(), server.process().id(), SIGABRT);
    EXPECT_NE(server.process().wait(), 0);
    server.start();
    ASSERT_TRUE(server.says("resuming"));
  }
  expect_one_match_with_the_same_characters();
}

TEST_F(Recovery, MatchThatKeepsCrashingTheServerIsSetAsideAndNoOther) {
  ASSERT_EQ(server.admin({"open", "cursed"}).status, 0);
  const Crowd cursed{server.address() + "/cursed", 1};
  ASSERT_TRUE(eventually([&] { return has_play(server.logs(), 2); }));
  for (int deaths = 0; deaths < 3; ++deaths) {
    server.stop(SIGKILL);
    // What a crash in that room's tick leaves, since no real match is known to cause one.
    ASSERT_TRUE(write_file(server.data() / "crashed", "cursed"));
    server.start();
  }
  ASSERT_TRUE(server.says("is listening"));
  const std::string said = server.process().errors();
  EXPECT_THAT(said, testing::ContainsRegex("cursed] [^\n]* is set aside"));
  EXPECT_THAT(said, AllOf(HasSubstr("[house] resuming"), Not(HasSubstr("[cursed] resuming"))));
  EXPECT_TRUE(players_connect(server, crowd_size + 1));
  EXPECT_TRUE(eventually([&] { return server.logs().size() == 3; }));
}

TEST_F(Recovery, UnreadableLogIsLeftAloneAndTheServerStarts) {
  server.stop(SIGKILL);
  ASSERT_TRUE(write_file(log, "not a log"));
  server.start();
  EXPECT_TRUE(server.says(log.filename().string()));
  EXPECT_TRUE(players_connect(server, crowd_size));
  EXPECT_EQ(read_file(log, 100), "not a log");
}

TEST_F(Recovery, FullDiskPausesRecordingAndNothingElse) {
  rlimit size{.rlim_cur = file_size(log) + 10, .rlim_max = RLIM_INFINITY};
  ASSERT_EQ(prlimit(server.process().id(), RLIMIT_FSIZE, &size, nullptr), 0);
  ASSERT_TRUE(server.says("recording is paused"));
  EXPECT_TRUE(plays_on(server, 30));
  EXPECT_EQ(admin_json(server, {"status"})["recording"], false);
  EXPECT_EQ(server.admin({"ban", "192.0.2.1"}).status, 0);
  const int recorded = info()["ticks"];
  EXPECT_GT(recorded, 0);

  size.rlim_cur = RLIM_INFINITY;
  ASSERT_EQ(prlimit(server.process().id(), RLIMIT_FSIZE, &size, nullptr), 0);
  ASSERT_TRUE(server.says("recording goes on"));
  EXPECT_EQ(crowd.finish()["playing"], crowd_size);
  EXPECT_EQ(server.stop(SIGTERM), 0);
  EXPECT_GT(info()["ticks"], recorded + 30);
  EXPECT_THAT(replay_output({"verify", log}), HasSubstr("gap"));
}

TEST_F(Recovery, TakeOverStartsANewLogAtThatTickAndLeavesTheOriginal) {
  server.stop(SIGTERM);
  const std::string original = bytes_of(log);
  RunningServer branch{{"--from", log, "--tick=40"}};
  EXPECT_EQ(refusal_at(branch.address()), "");
  EXPECT_EQ(branch.stop(SIGTERM), 0);

  ASSERT_EQ(branch.logs().size(), 1);
  EXPECT_NO_THROW((void)replay_output({"verify", branch.logs()[0]}));
  EXPECT_EQ(replay_output({"state", branch.logs()[0], "--tick=40", "--json"}),
            replay_output({"state", log, "--tick=40", "--json"}));
  EXPECT_EQ(bytes_of(log), original);
}

TEST_F(Recovery, TakeOverClaimsNoMetricsPortButThatOfItsOwnFlag) {
  const std::string taken = std::to_string(server.port());
  const auto config = folder.write("server.toml", "metrics_port = " + taken);
  const RunningServer branch{{"--from", log, "--tick=40", "--config", config}};
  EXPECT_EQ(refusal_at(branch.address()), "");

  const Finished asked = run_server(
      {"--from", log, "--tick=40", "--bind=127.0.0.1", "--port=0", "--metrics-port", taken});
  EXPECT_EQ(asked.status, 1);
  EXPECT_THAT(asked.errors, HasSubstr("can't serve metrics on port " + taken));
}

}  // namespace
}  // namespace fracas
