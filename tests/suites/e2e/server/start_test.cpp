#include <csignal>

#include <fmt/core.h>

#include "tests/support/operator/operator.hpp"
#include "tests/support/private_network.hpp"

namespace fracas {
namespace {

TEST(Start, HostsAMatchWhoseLogVerifiesAndStopsCleanlyOnEitherSignal) {
  for (const int signal : {SIGINT, SIGTERM}) {
    RunningServer server{{"--bots=4"}};
    Crowd crowd{server.address(), 2};
    ASSERT_TRUE(plays_on(server, 30));
    EXPECT_EQ(server.stop(signal), 0);
    ASSERT_EQ(server.logs().size(), 1);
    EXPECT_NO_THROW((void)replay_output({"verify", server.logs()[0]}));
    const Json info = Json::parse(replay_output({"info", server.logs()[0], "--json"}));
    EXPECT_EQ(info["complete"], true);
    EXPECT_EQ(info["pack"], "arena");
  }
}

TEST(Start, ServesOnIpv6Loopback) {
  Process server{command_of("fracas-server", {"--bind=::1", "--port=0"})};
  const auto port = await_port(server);
  if (!port && server.errors().find("::1") != std::string::npos) GTEST_SKIP() << server.errors();
  EXPECT_EQ(refusal_at(fmt::format("[::1]:{}", port.value())), "");
}

TEST(Start, ServesOnIpv4WhereIpv6IsOff) {
  without_ipv6([] {
    const RunningServer server;
    EXPECT_EQ(refusal_at(server.address()), "");
    expect_one_line(run_server({"--bind=::1", "--port=0"}), 1, "::1");
  });
}

TEST(Start, WithNoArgumentsServesPort7460OfAllAddressesWithIpv6OnOrOff) {
  const PrivateNetwork network;
  if (!network) GTEST_SKIP() << PrivateNetwork::refused;
  const auto expect_served = [] {
    Process server{command_of("fracas-server", {})};
    EXPECT_EQ(await_port(server), 7460) << server.errors();
    EXPECT_EQ(refusal_at("127.0.0.2"), "");
  };
  expect_served();
  without_ipv6(expect_served);
}

TEST(Start, TakenPortOrFolderGivesTheTrueReason) {
  const RunningServer server;
  expect_one_line(run_server({"--bind=127.0.0.1", "--port", std::to_string(server.port())}), 1,
                  "in use");
  expect_one_line(run_server({"--bind=127.0.0.1", "--port=0", "--data", server.data()}), 1,
                  "another server is using");
  EXPECT_EQ(server.admin({"status"}).status, 0);
}

TEST(Start, WrongCallExitsWith2AndRefusedInputWith1) {
  const ScratchFolder folder;
  const Arguments loopback{"FRACAS_BIND=127.0.0.1", "FRACAS_PORT=0"};
  expect_one_line(run_server({"--port=70000"}, loopback), 2, "from 0 to 65535");
  expect_one_line(run_server({"--prot=1"}, loopback), 2, "--prot");
  expect_one_line(run_server({"--password=open"}, loopback), 2, "--password");
  expect_one_line(run_server({"--tick=5"}, loopback), 2, "--from");
  expect_one_line(run_server({"admin", "ban", "Ada", "--for=soon"}), 2, "--for");
  expect_one_line(run_server({"--pack=arnea"}, loopback), 1, "arena");
  expect_one_line(run_server({"--config", folder / "none.toml"}, loopback), 1, "none.toml");
  expect_one_line(run_server({"--config", folder.write("a.toml", "\nprot = 1")}, loopback), 1,
                  R"(a.toml:2: unknown key "prot")");
  expect_one_line(run_server({"admin", "--data", folder.path(), "status"}), 1,
                  "no server is running");
}

TEST(Start, CheckPrintsTheSettingsInForceAndNoPassword) {
  const ScratchFolder folder;
  const auto file = folder.write("server.toml",
                                 "\xef\xbb\xbfname = 'Café'\r\nport = 1\r\n[[room]]\r\npack = "
                                 "'trail'\r\npassword = 'sesame'\r\nbots = 1");
  const Finished check = run_server({"check", "--config", file, "--json", "--bots=3"},
                                    {"FRACAS_PORT=2", "FRACAS_BOTS=2"});
  ASSERT_EQ(check.status, 0) << check.errors;
  const Json settings = Json::parse(check.output);
  EXPECT_EQ(settings["name"], "Café");
  EXPECT_EQ(settings["port"], 2);
  EXPECT_EQ(settings["room"][0]["name"], "trail");
  EXPECT_EQ(settings["room"][0]["bots"], 3);
  EXPECT_THAT(check.output, Not(HasSubstr("sesame")));
}

TEST(Start, ResultThatCannotBePrintedIsAFailure) {
  expect_one_line(
      run_program({"sh", "-c", R"("$0" check >/dev/full)", built_program("fracas-server")}), 1,
      "No space left");
}

TEST(Start, SecretsStayOutOfLogsAndFromOtherUsers) {
  RunningServer server{{"--log-level=debug", "--log-format=json"}, {"FRACAS_PASSWORD=sesame"}};
  EXPECT_THAT(refusal_at(server.address(), {"--password=barley"}), HasSubstr("password"));
  EXPECT_EQ(refusal_at(server.address(), {"--password=sesame"}), "");
  for (const char* name : {"server.key", "store.sqlite", "store.sqlite-wal", "admin.sock"}) {
    using std::filesystem::perms;
    EXPECT_EQ(status(server.data() / name).permissions(), perms::owner_read | perms::owner_write)
        << name;
  }
  server.stop(SIGTERM);
  EXPECT_THAT(server.process().errors(), AllOf(Not(HasSubstr("sesame")), Not(HasSubstr("barley"))));
  std::istringstream lines{server.process().errors()};
  for (std::string line; std::getline(lines, line);)
    EXPECT_TRUE(Json::parse(line).contains("message"));
}

TEST(LocalServer, RunsBesideOthersAndEndsWithItsParent) {
  const RunningServer dedicated;
  // The shell stands in for a game that crashes.
  Process game{{"sh", "-c", R"("$0" --local --data "$1" & wait)", built_program("fracas-server"),
                dedicated.data()},
               {"FRACAS_PORT=bad"}};
  const auto port = await_port(game);
  ASSERT_TRUE(port) << game.errors();
  Crowd crowd{fmt::format("127.0.0.1:{}", *port), 1};
  ASSERT_TRUE(eventually([&] { return !dedicated.logs().empty(); }));
  game.signal(SIGKILL);
  EXPECT_THAT(crowd.parting_words(), HasSubstr("closed"));
  EXPECT_TRUE(eventually([&] { return game.errors().find("saved") != std::string::npos; }));
  EXPECT_EQ(admin_json(dedicated, {"status"})["port"], dedicated.port());
}

}  // namespace
}  // namespace fracas
