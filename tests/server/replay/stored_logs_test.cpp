// Logs that earlier builds wrote. None is ever removed or made anew.
#include <gmock/gmock.h>

#include "tests/logs/matches.hpp"
#include "tests/server/replay/tool.hpp"

namespace fracas {
namespace {

std::vector<std::filesystem::path> stored_logs() {
  std::vector<std::filesystem::path> logs;
  for (const auto& entry : std::filesystem::directory_iterator{test_logs_folder()}) {
    if (entry.path().extension() == logfile::extension) logs.push_back(entry.path());
  }
  return logs;
}

// A later release may add keys.
void expect_all_of(const nlohmann::json& stored, const nlohmann::json& now) {
  const nlohmann::json values = now.flatten();
  const nlohmann::json expected = stored.flatten();
  for (const auto& [key, value] : expected.items()) {
    if (key != "/simulated") {
      ASSERT_EQ(values.value(key, nlohmann::json{}), value) << key << " of " << stored;
    }
  }
}

TEST(StoredLogs, ThereIsOneOfEachFormatVersion) {
  for (std::uint32_t version = 1; version <= logfile::format_version; ++version) {
    EXPECT_TRUE(std::ranges::any_of(stored_logs(), [&](const std::filesystem::path& log) {
      return log.filename().string().starts_with(fmt::format("format-{}-", version));
    })) << version;
  }
}

TEST(StoredLogs, EachExportsWhatItDidWhenItWasStored) {
  for (const std::filesystem::path& log : stored_logs()) {
    SCOPED_TRACE(log);
    const auto stored =
        json_lines(bytes_of(std::filesystem::path{log}.replace_extension(".jsonl")));
    const auto now = json_lines(exports_of(log));
    ASSERT_GT(stored.size(), 100U);
    ASSERT_EQ(now.size(), stored.size());
    for (std::size_t line = 0; line < stored.size(); ++line) expect_all_of(stored[line], now[line]);

    const ScratchFolder folder;
    EXPECT_EQ(replay_tool({"report", log, "-o", folder / "report.html"}).status, 0);
  }
}

TEST(StoredLogs, SimulationGivesTheHashesOfItsRulesVersion) {
  const Finished verified = replay_tool({"verify", stored_log_of_this_release()});
  EXPECT_EQ(verified.status, 0)
      << verified.output << verified.errors
      << "If the simulation is meant to have changed, raise rules_version in shared/sim/step.hpp "
         "and run the build's test-bin/store-log.";
}

}  // namespace
}  // namespace fracas
