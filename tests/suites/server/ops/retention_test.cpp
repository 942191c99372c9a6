#include "server/ops/serve/retention.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "shared/log/writer.hpp"
#include "tests/support/folders.hpp"

namespace fracas {
namespace {

using testing::UnorderedElementsAre;

// Logs of 0.4 MB that are 1, 3 and 5 days old, and an older file that is no log.
class OldLogs : public testing::Test {
 protected:
  OldLogs() {
    for (int days = 1; const char* name : {"1.fracaslog", "3.fracaslog", "5.fracaslog", "notes"}) {
      last_write_time(folder.write(name, std::string(400'000, 'x')),
                      std::filesystem::file_time_type::clock::now() - std::chrono::days{days});
      days += 2;
    }
  }

  Words left_under(const Retention& retention,
                   const std::set<std::filesystem::path>& in_use = {}) const {
    delete_old_logs(folder.path(), retention, in_use);
    Words names;
    for (const auto& entry : std::filesystem::directory_iterator{folder.path()})
      names.push_back(entry.path().stem());
    return names;
  }

  ScratchFolder folder;
};

TEST_F(OldLogs, AllStayWithoutALimit) {
  EXPECT_THAT(left_under({}), UnorderedElementsAre("1", "3", "5", "notes"));
}

TEST_F(OldLogs, GoByAge) {
  EXPECT_THAT(left_under({.days = 2}), UnorderedElementsAre("1", "notes"));
}

TEST_F(OldLogs, OldestGoBySize) {
  EXPECT_THAT(left_under({.megabytes = 1}), UnorderedElementsAre("1", "3", "notes"));
}

TEST_F(OldLogs, StayWhileAnyServerWritesThem) {
  const auto writer = logfile::Writer::reopen(folder / "3.fracaslog", {}).value();
  EXPECT_THAT(left_under({.days = 2}, {folder / "5.fracaslog"}),
              UnorderedElementsAre("1", "3", "5", "notes"));
}

}  // namespace
}  // namespace fracas
