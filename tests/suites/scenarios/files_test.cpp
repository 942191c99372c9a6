// The scenarios that state their own expectations.
#include <gmock/gmock.h>

#include "server/scenario/play.hpp"
#include "tests/support/folders.hpp"
#include "tests/support/must.hpp"

namespace fracas {
namespace {

TEST(ScenarioFiles, EachHasExpectationsAndTheyHold) {
  int played = 0;
  for (const auto& file : std::filesystem::directory_iterator{fixture("scenarios")}) {
    if (file.path().extension() != ".toml") continue;
    const Scenario scenario = must(read_scenario(file));
    EXPECT_FALSE(scenario.expectations.empty()) << file;
    for (const Fault& fault : must(play_scenario(scenario)).failures)
      ADD_FAILURE() << describe(fault);
    ++played;
  }
  EXPECT_GE(played, 5);
}

}  // namespace
}  // namespace fracas
