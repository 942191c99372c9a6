#include "server/ops/serve/probation.hpp"

#include <csignal>
#include <cstdlib>

#include <gtest/gtest.h>
#include <sys/resource.h>

#include "tests/support/folders.hpp"

namespace fracas {
namespace {

// Each life of a server is a process of its own.
class ProbationDeathTest : public testing::Test {
 protected:
  using Life = std::function<void(Probation&)>;

  void live(const Life& life) const {
    const auto store = Store::open(data / "store.sqlite").value();
    Probation probation{*store, data.path()};
    life(probation);
  }

  void die_after(const Life& life, int signal) const {
    const auto die = [&](Probation& probation) {
      const rlimit no_core{};
      setrlimit(RLIMIT_CORE, &no_core);
      life(probation);
      raise(signal);
    };
    EXPECT_EXIT(live(die), testing::KilledBySignal(signal), "");
  }

  static Life resume(const char* log, Tick reached) {
    return [=](Probation& probation) {
      if (!probation.admit(log, reached)) std::_Exit(EXIT_FAILURE);
      probation.restored();
    };
  }

  ScratchFolder data;
};

TEST_F(ProbationDeathTest, KillsNeverCountAgainstAMatchThatGetsOn) {
  for (int kills = 0; kills < 2 * most_fruitless_resumes; ++kills)
    die_after(resume("a", Tick{kills / 2}), SIGKILL);
  live([](Probation& probation) {
    EXPECT_TRUE(probation.admit("a", Tick{most_fruitless_resumes - 1}));
  });
}

TEST_F(ProbationDeathTest, MatchThatNeverGetsOnIsGivenUp) {
  for (int kills = 0; kills < most_fruitless_resumes; ++kills)
    die_after(resume("a", Tick{7}), SIGKILL);
  live([](Probation& probation) { EXPECT_FALSE(probation.admit("a", Tick{7})); });
}

TEST_F(ProbationDeathTest, CrashWhileRestoringBlamesThatMatchAlone) {
  die_after(
      [](Probation& probation) {
        resume("sound", Tick{7})(probation);
        (void)probation.admit("fatal", Tick{7});
      },
      SIGABRT);
  live([](Probation& probation) {
    EXPECT_TRUE(probation.admit("sound", Tick{7}));
    EXPECT_FALSE(probation.admit("fatal", Tick{7}));
  });
}

TEST_F(ProbationDeathTest, CleanStopClearsTheRecord) {
  for (int stops = 0; stops <= most_fruitless_resumes; ++stops) {
    live([](Probation& probation) { EXPECT_TRUE(probation.admit("a", Tick{7})); });
  }
}

}  // namespace
}  // namespace fracas
