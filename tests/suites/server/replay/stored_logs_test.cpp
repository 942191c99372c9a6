// Logs that earlier builds wrote. Only those of the modes are made anew, when the rules change.
#include <gmock/gmock.h>

#include "shared/catalogue/catalogue.hpp"
#include "shared/record/rerun.hpp"
#include "tests/suites/server/replay/tool.hpp"
#include "tests/support/logs/matches.hpp"

namespace fracas {
namespace {

std::vector<std::filesystem::path> stored_logs() {
  std::vector<std::filesystem::path> logs;
  for (const auto& entry : std::filesystem::directory_iterator{fixture("logs")}) {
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
  std::vector logs{stored_log_of_this_release()};
  for (const BuiltInPack& mode : built_in_packs()) logs.push_back(stored_log_of_mode(mode.name));
  for (const std::filesystem::path& log : logs) {
    const Finished verified = replay_tool({"verify", log});
    ASSERT_EQ(verified.status, 0) << log << ": " << verified.output << verified.errors
                                  << "If the simulation is meant to have changed, raise "
                                     "rules_version in shared/sim/world.hpp. "
                                     "Then, or for a new mode, run build/test-bin/store-log.";
  }
}

TEST(StoredLogs, ThatLackLaterFieldsOfAnEntityAreTheSameMatchAsTheirExcerptsAndReruns) {
  const auto old = fixture("logs/format-1-rules-1.fracaslog");
  const ScratchFolder folder;
  const MatchLog log = must(MatchLog::open(old));
  EXPECT_EQ(must(rerun_to(log, Tick{6})).entry().layout.fields, 14);
  rewrite_log(old, folder / "later", [](logfile::Entry& entry) {
    entry.layout = {};
    for (EntityState& state : entry.view.entities) state.born_at = Tick{7};
  });
  const Finished compared = replay_tool({"diff", old, folder / "later", "--json"});
  EXPECT_FALSE(nlohmann::json::parse(compared.output).contains("divergence")) << compared.output;
  ASSERT_EQ(replay_tool({"cut", old, "--from", "500", "-o", folder / "cut"}).status, 0);
  EXPECT_EQ(replay_tool({"verify", folder / "cut"}).status, replay_tool({"verify", old}).status);
}

}  // namespace
}  // namespace fracas
