#include <csignal>

#include <gmock/gmock.h>

#include "tests/support/operator/operator.hpp"

namespace fracas {
namespace {

// The packaged server's folders, below a root of the test's own.
class ManualsBackup : public testing::Test {
 protected:
  void start() {
    server.emplace(
        command_of("fracas-server", {"--config", root / "etc/fracas/server.toml", "--data", data}));
    address = fmt::format("127.0.0.1:{}", await_port(*server).value());
  }

  void stop() {
    server->signal(SIGTERM);
    ASSERT_EQ(server->wait(), 0);
  }

  Json admin(const std::string& command) const {
    return Json::parse(run_server({"admin", "--data", data, "--json", command}).output);
  }

  // What needs root or systemd is the test's to do.
  void run_manuals(const std::string& block) const {
    const std::string script = fmt::format(
        R"(set -eo pipefail; sudo() {{ "$@"; }}; apt() {{ :; }}; systemctl() {{ :; }}; chown() {{ :; }}; {})",
        with_paths_below(manual_block("operating.md", block), root.path()));
    const Finished run = run_program(
        {"bash", "-c", script},
        {"FRACAS_DATA=" + data.string(), "PATH=/usr/bin:/bin:" + built_program("").string()});
    ASSERT_EQ(run.status, 0) << run.errors;
  }

  static std::string with_paths_below(std::string script, const std::filesystem::path& folder) {
    for (const char* path : {"/backup/", "/var/lib/"}) {
      for (std::size_t at = 0; (at = script.find(path, at)) != std::string::npos;
           at += folder.string().size() + 1) {
        script.insert(at, folder.string());
      }
    }
    return script;
  }

  void SetUp() override {
    root.write("srv/base/pack.toml", "extends = 'trail'\n[rules]\nscore_limit = 999");
    root.write("srv/house/pack.toml", "extends = '../base'\nname = 'house'");
    root.write("etc/fracas/server.toml",
               "bind = '127.0.0.1'\nport = 0\n[[room]]\npack = '../../srv/house'");
    start();
  }

  ScratchFolder root;
  std::filesystem::path data = root / "var/lib/fracas";
  std::optional<Process> server;
  std::string address;
};

TEST_F(ManualsBackup, BringsBackAServerThatHasLostEverything) {
  abandon_a_match(address, [&] { return !logs_in(data).empty(); });
  ASSERT_TRUE(eventually(
      [&] { return admin("matches")["matches"].size() == 1 && !logs_in(data).empty(); }));
  const Json key = admin("status")["key"];
  run_manuals("backup");
  stop();
  for (const char* folder : {"srv", "etc", "var"}) remove_all(root / folder);
  run_manuals("restore");
  start();
  EXPECT_EQ(admin("status")["key"], key);
  EXPECT_EQ(admin("status")["rooms"][0]["pack"], "house");
  EXPECT_NE(admin("matches")["matches"][0]["log"], "");
}

TEST_F(ManualsBackup, NeverShortensALogNorResumesAMatchThatHasEnded) {
  Crowd crowd{address, 1};
  ASSERT_TRUE(eventually([&] { return !logs_in(data).empty(); }));
  run_manuals("backup");
  crowd.finish();
  ASSERT_TRUE(eventually([&] { return admin("matches")["matches"].size() == 1; }));
  stop();
  const std::string finished = bytes_of(logs_in(data).at(0));
  run_manuals("restore");
  start();
  EXPECT_EQ(admin("status")["players"], 0);
  EXPECT_TRUE(bytes_of(logs_in(data).at(0)) == finished);
}

}  // namespace
}  // namespace fracas
