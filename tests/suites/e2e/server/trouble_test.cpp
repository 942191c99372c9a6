#include <csignal>
#include <fstream>

#include <gmock/gmock.h>
#include <httplib.h>
#include <sys/resource.h>

#include "tests/support/operator/operator.hpp"
#include "tests/support/private_network.hpp"

namespace fracas {
namespace {

// From now on no file of that process can grow, as on a full disk; or again it can.
void set_disk_full(Process& process, bool full) {
  // The diagnostics go to a file too, and must stay within this.
  const rlimit size{full ? rlim_t{16'000} : RLIM_INFINITY, RLIM_INFINITY};
  ASSERT_EQ(prlimit(process.id(), RLIMIT_FSIZE, &size, nullptr), 0);
}

// A shell command that ends by starting the server as "$@".
Arguments server_behind(const std::string& script, const std::filesystem::path& data) {
  return {"sh",
          "-c",
          script,
          "sh",
          built_program("fracas-server"),
          "--bind=127.0.0.1",
          "--port=0",
          "--pack=trail",
          "--data",
          data};
}

TEST(FullDisk, ModerationActsAtOnceAndSaysThatItIsNotSaved) {
  RunningServer server{{"--pack=trail"}};
  const Crowd crowd{server.address(), 2};
  set_disk_full(server.process(), true);
  for (const Arguments& command :
       {Arguments{"mute", "swarm1"}, {"ban", "swarm2"}, {"open", "duel"}}) {
    expect_one_line(server.admin(command), 1, "That holds now, but it is not saved");
  }
  const Json players = admin_json(server, {"players"})["players"];
  ASSERT_EQ(players.size(), 1);
  EXPECT_EQ(players[0]["muted"], true);
  EXPECT_EQ(admin_json(server, {"status"})["saving"], false);

  set_disk_full(server.process(), false);
  ASSERT_TRUE(eventually([&] { return admin_json(server, {"status"})["saving"] == true; }));
  server.stop(SIGKILL);
  server.start();
  EXPECT_EQ(admin_json(server, {"bans"})["bans"].size(), 1);
  EXPECT_FALSE(room_status(server, "duel").is_null());
}

TEST(FullDisk, ACleanRestartWhileRecordingIsPausedLosesNothing) {
  RunningServer server{{"--pack=trail", "--disk-reserve-megabytes=1000000000"}};
  Crowd crowd{server.address(), 1};
  ASSERT_TRUE(server.says("recording is paused") && plays_on(server, 30));
  server.stop(SIGTERM);
  server.start();
  ASSERT_TRUE(players_connect(server, 1) && plays_on(server, 30));
  EXPECT_EQ(crowd.finish()["resumed"], 1);
}

TEST(FullDisk, AStopThatCannotSaveTheMatchSaysSo) {
  RunningServer server{{"--pack=trail"}};
  const Crowd crowd{server.address(), 1};
  ASSERT_TRUE(eventually([&] { return !server.logs().empty(); }));
  set_disk_full(server.process(), true);
  ASSERT_TRUE(server.says("recording is paused"));
  server.stop(SIGTERM);
  EXPECT_THAT(server.process().errors(), HasSubstr("the match is not saved"));
}

TEST(DeletedData, IsWrittenAgainInFull) {
  RunningServer server{{"--pack=trail"}};
  Crowd crowd{server.address(), 1};
  ASSERT_EQ(server.admin({"ban", "192.0.2.1"}).status, 0);
  ASSERT_TRUE(plays_on(server, 30));
  const Json key = admin_json(server, {"status"})["key"];
  server.process().signal(SIGSTOP);
  remove_all(server.data());
  server.process().signal(SIGCONT);
  ASSERT_TRUE(server.says("store.sqlite was deleted") && server.says(".fracaslog was deleted"));
  ASSERT_TRUE(eventually([&] { return server.admin({"ban", "192.0.2.2"}).status == 0; }));
  expect_one_line(run_server({"--data", server.data(), "--bind=127.0.0.1", "--port=0"}), 1,
                  "another server is using");
  server.stop(SIGKILL);
  server.start();
  EXPECT_EQ(admin_json(server, {"bans"})["bans"].size(), 2);
  EXPECT_EQ(admin_json(server, {"status"})["key"], key);
  ASSERT_TRUE(players_connect(server, 1) && plays_on(server, 30));
  EXPECT_EQ(crowd.finish()["resumed"], 1);
  EXPECT_EQ(Json::parse(replay_output({"info", "--json", server.logs().at(0)}))["first_tick"], 0);
}

TEST(StartInTrouble, AFullOrReadOnlyDiskIsNamedWithItsRemedy) {
  if (run_program({"unshare", "-m", "true"}).status != 0) GTEST_SKIP() << "mounting needs root";
  for (const int last_stop : {SIGTERM, SIGKILL}) {
    RunningServer earlier{{"--pack=trail"}};
    earlier.stop(last_stop);
    const auto start_after = [&](const std::string& trouble) {
      const ScratchFolder data;
      Arguments command = server_behind(
          fmt::format(R"(d={}; mount -t tmpfs -o size=1m none $d; cp -a {}/. $d; {}; exec "$@")",
                      data.path().string(), earlier.data().string(), trouble),
          data.path());
      command.insert(command.begin(), {"unshare", "-m"});
      return run_program(command);
    };
    expect_one_line(start_after("rm -f $d/*-shm; cat /dev/zero >$d/filler 2>&-"), 1,
                    "the disk is full, so free some space");
    expect_one_line(start_after("mount -o remount,ro $d"), 1,
                    "Read-only file system; mount it for writing");
  }
}

TEST(StartInTrouble, AStoreWithADamagedPageIsNamedWithItsRemedy) {
  RunningServer earlier{{"--pack=trail"}};
  earlier.stop(SIGTERM);
  const auto store = earlier.data() / "store.sqlite";
  std::fstream{store}.seekp(static_cast<std::streamoff>(file_size(store)) - 4096)
      << std::string(64, 'x');
  expect_one_line(run_program(server_behind(R"(exec "$@")", earlier.data())), 1,
                  "restore it from a backup");
}

TEST(StartInTrouble, TooLittleMemoryIsNamedAndNeverHangs) {
#ifdef FRACAS_SANITIZED
  GTEST_SKIP() << "a sanitizer can't run under a limit on its address space";
#endif
  int refusals = 0;
  for (int megabytes = 64;; megabytes += 3) {
    const ScratchFolder data;
    Process server{
        server_behind(fmt::format(R"(ulimit -v {}; exec "$@")", megabytes * 1024), data.path())};
    if (await_port(server)) break;
    ASSERT_FALSE(server.running()) << megabytes;
    if (server.wait() == 127) continue;  // its libraries didn't fit
    EXPECT_THAT(server.errors(), HasSubstr("memory")) << megabytes;
    ++refusals;
  }
  EXPECT_GT(refusals, 0);
}

TEST(StartInTrouble, ALowLimitOnOpenFilesIsWarnedOf) {
  const ScratchFolder data;
  Process server{server_behind(R"(ulimit -n 48; exec "$@")", data.path())};
  EXPECT_TRUE(eventually(
      [&] { return server.errors().find("the limit on open files") != std::string::npos; }));
}

TEST(StopInTrouble, SigtermEndsAServerWhoseOutputIsBlocked) {
  const ScratchFolder folder;
  // Nothing reads the pipe, and it is full before the server starts.
  Process server{server_behind(
      fmt::format(R"(p={}; mkfifo $p; exec 3<>$p; head -c 65536 /dev/zero >&3; exec "$@" >&3 2>&3)",
                  (folder / "pipe").string()),
      folder / "data")};
  ASSERT_TRUE(eventually([&] { return exists(folder / "data/admin.sock"); }));
  server.signal(SIGTERM);
  EXPECT_TRUE(server.wait());
}

TEST(Diagnostics, GetsPrioritiesOnlyWhereSystemdReadsIt) {
  const ScratchFolder data;
  const std::string as_a_service =
      R"(export JOURNAL_STREAM=$(stat -L -c %d:%i /dev/stderr); exec "$@")";
  Process service{server_behind("export FRACAS_TYPO=1; " + as_a_service, data.path())};
  ASSERT_TRUE(await_port(service));
  EXPECT_THAT(run_program(server_behind(as_a_service, data.path())).errors,
              testing::StartsWith("<3>fracas-server: another"));
  EXPECT_THAT(run_program(server_behind(R"(JOURNAL_STREAM=1:1 exec "$@")", data.path())).errors,
              testing::StartsWith("fracas-server:"));
  service.signal(SIGTERM);
  service.wait();
  EXPECT_THAT(service.errors(), AllOf(testing::StartsWith("<4>"), HasSubstr("\n<6>")));
}

std::size_t peak_kilobytes(Process& process) {
  std::ifstream status{fmt::format("/proc/{}/status", process.id())};
  std::string word;
  while (status >> word && word != "VmHWM:") {
  }
  std::size_t kilobytes = 0;
  status >> kilobytes;
  return kilobytes;
}

TEST(Resuming, ManyRoomsTakeLittleMoreMemoryThanRunningThemDid) {
#ifdef FRACAS_SANITIZED
  GTEST_SKIP() << "a sanitizer holds on to freed memory";
#endif
  constexpr int rooms = 60;
  const ScratchFolder folder;
  std::string config;
  for (int room = 0; room < rooms; ++room) config += fmt::format("[[room]]\nname = 'r{}'\n", room);
  RunningServer server{{"--config", folder.write("server.toml", config)}};
  Arguments swarm{fmt::format("--players={}", rooms), "--seconds=3600"};
  for (int room = 0; room < rooms; ++room)
    swarm.push_back(fmt::format("{}/r{}", server.address(), room));
  const Process players{command_of("fracas-swarm", swarm)};
  ASSERT_TRUE(eventually([&] { return server.logs().size() == rooms; }));
  const std::size_t running = peak_kilobytes(server.process());
  server.stop(SIGTERM);
  server.start();
  ASSERT_TRUE(players_connect(server, rooms));
  EXPECT_LT(peak_kilobytes(server.process()), running * 5 / 4);
}

TEST(Firewall, DatagramsThatItDropsAreCountedAsErrorsAndWarnedOf) {
  const PrivateNetwork network;
  if (!network) GTEST_SKIP() << PrivateNetwork::refused;
  const RunningServer server{{"--pack=trail", "--metrics-port=9460"}};
  const std::string rule = fmt::format(
      "table inet t {{ chain c {{ type filter hook output priority 0; udp sport {} drop; }}; }}",
      server.port());
  if (run_program({"/usr/sbin/nft", rule}).status != 0)
    GTEST_SKIP() << "this kernel has no nftables";
  const Crowd crowd{server.address(), 1};
  EXPECT_TRUE(server.says("check the firewall"));
  const std::string metrics = httplib::Client{"127.0.0.1", 9460}.Get("/metrics")->body;
  EXPECT_THAT(metrics, testing::ContainsRegex("\nfracas_send_errors_total [1-9]"));
  EXPECT_THAT(metrics,
              HasSubstr(R"(fracas_traffic_messages_total{transport="udp",direction="out"} 0)"));
}

TEST(Admin, ReloadSaysWhichRoomsItOpenedAndClosedAndOpenWhatItCopied) {
  const ScratchFolder folder;
  const RunningServer server{
      {"--pack=trail", "--config", folder.write("server.toml", "[[room]]\nname = 'old'")}};
  folder.write("server.toml", "[[room]]\nname = 'new'\npassword = 'x'");
  EXPECT_THAT(server.admin({"reload"}).output,
              AllOf(HasSubstr("opened new"), HasSubstr("closed old")));
  EXPECT_THAT(server.admin({"open", "duel"}).output,
              AllOf(HasSubstr("a copy of new"), HasSubstr("that room's password")));
}

}  // namespace
}  // namespace fracas
