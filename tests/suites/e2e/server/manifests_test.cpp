#include <csignal>
#include <sstream>

#include <gmock/gmock.h>

#include "tests/support/operator/operator.hpp"
#include "tests/support/private_network.hpp"

namespace fracas {
namespace {

std::string manifest(const char* name) {
  return bytes_of(source_folder() / "deploy/agones" / name);
}

// The lines that are indented below a key, without their indentation.
std::string text_below(const std::string& yaml, const std::string& key) {
  std::istringstream lines{yaml.substr(yaml.find("  " + key + ": |\n"))};
  std::string text;
  std::string line;
  for (std::getline(lines, line); std::getline(lines, line) && line.starts_with("    ");)
    text += line.substr(4) + '\n';
  return text;
}

// Agones' other policies count places that no allocation can take, and then make no Ready server.
TEST(Manifests, KeepServersReadyWhateverTheAllocatedOnesHaveFree) {
  EXPECT_THAT(manifest("autoscaler.yaml"),
              testing::ContainsRegex("type: Buffer\n +buffer:\n +bufferSize: [1-9]"));
}

TEST(Manifests, NeedOnlyDefaultStorageAndLetANodeBeDrained) {
  EXPECT_THAT(manifest("fleet.yaml") + manifest("logs.yaml"), Not(HasSubstr("ReadWriteMany")));
  EXPECT_THAT(manifest("fleet.yaml"), testing::ContainsRegex("eviction:\n +safe: Always"));
}

TEST(Manifests, CarryTheLastLogOutOfAPodEvenIfTheCollectorIsLate) {
  const PrivateNetwork network;
  if (!network) GTEST_SKIP() << PrivateNetwork::refused;
  const ScratchFolder folder;
  RunningServer server{{"--pack=trail"}};
  const std::string yaml = manifest("logs.yaml");
  Process shipper{{"sh", folder.write("ship.sh", text_below(yaml, "ship.sh")),
                   server.data() / "logs", "rsync://127.0.0.1/logs/pod-1"}};
  abandon_a_match(server.address(), [&] { return !server.logs().empty(); });
  server.stop(SIGTERM);
  ASSERT_TRUE(eventually([&] { return shipper.errors().find("can't copy") != std::string::npos; }));
  shipper.signal(SIGTERM);

  // As root it would change its user, which the pod's rsync can't.
  const std::string config =
      text_below(yaml, "rsyncd.conf") + fmt::format("uid = 0\npath = {}\n", folder.path().string());
  const Process collector{{"rsync", "--daemon", "--no-detach",
                           "--config=" + folder.write("rsyncd.conf", config).string()}};
  EXPECT_EQ(shipper.wait(), 0);
  EXPECT_TRUE(bytes_of(logs_in(folder / "pod-1").at(0)) == bytes_of(server.logs().at(0)));
  EXPECT_NE(run_program({"rsync", "-r", "rsync://127.0.0.1/logs/", folder / "stolen"}).status, 0);
}

}  // namespace
}  // namespace fracas
