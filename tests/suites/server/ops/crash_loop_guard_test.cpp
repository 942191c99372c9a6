#include "server/ops/serve/crash_loop_guard.hpp"

#include <csignal>
#include <cstdlib>

#include <gtest/gtest.h>
#include <sys/resource.h>

#include "server/ops/serve/rooms.hpp"
#include "shared/platform/files.hpp"
#include "tests/support/process.hpp"

namespace fracas {
namespace {

// Each life of a server is a process of its own.
class CrashLoopGuardDeathTest : public testing::Test {
 protected:
  // Null for a match that is given up.
  struct Watches {
    std::shared_ptr<RoomWatch> sound;
    std::shared_ptr<RoomWatch> suspect;
  };
  using Life = std::function<void(const Watches&)>;

  void live(Tick reached, const Life& life) const {
    const auto store = Store::open(data / "store.sqlite").value();
    CrashLoopGuard guard{*store, data.path()};
    // One name lies within the other, and must not pass for it.
    life({guard.admit("room", "1.fracaslog", reached),
          guard.admit("room 2", "2.fracaslog", reached)});
  }

  // Both matches must still be admitted.
  void die_after(Tick reached, const Life& life, int signal) const {
    const auto die = [&](const Watches& watches) {
      if (!watches.sound || !watches.suspect) std::_Exit(EXIT_FAILURE);
      const rlimit no_core{};
      setrlimit(RLIMIT_CORE, &no_core);
      life(watches);
      raise(signal);
    };
    EXPECT_EXIT(live(reached, die), testing::KilledBySignal(signal), "");
  }

  static void idle(const Watches& /*watches*/) {}

  static void only_the_suspect_is_given_up(const Watches& watches) {
    EXPECT_TRUE(watches.sound);
    EXPECT_FALSE(watches.suspect);
  }

  ScratchFolder data;
};

TEST_F(CrashLoopGuardDeathTest, KillsCountAgainstNoMatchEvenWithNoPlayBetween) {
  for (int kills = 0; kills <= strikes_to_give_up; ++kills) die_after(Tick{7}, idle, SIGKILL);
}

TEST_F(CrashLoopGuardDeathTest, CrashesInOneMatchsTurnsGiveUpThatMatchAloneHoweverFarItGets) {
  const Life turn = [](const Watches& watches) { watches.suspect->begin_turn(); };
  die_after(Tick{7}, turn, SIGABRT);
  die_after(Tick{700}, turn, SIGABRT);
  live(Tick{7000}, only_the_suspect_is_given_up);
}

TEST_F(CrashLoopGuardDeathTest, CrashIsNotBlamedOnARoomThatAnotherThreadWorksFor) {
  const Life turns = [](const Watches& watches) {
    std::jthread{[&] { watches.sound->begin_turn(); }}.join();
    watches.suspect->begin_turn();
  };
  die_after(Tick{7}, turns, SIGABRT);
  die_after(Tick{7}, turns, SIGABRT);
  live(Tick{7}, only_the_suspect_is_given_up);
}

TEST_F(CrashLoopGuardDeathTest, MatchThatHangsUntilTheServerIsKilledIsGivenUpAlone) {
  const Life hang = [&](const Watches& watches) {
    watches.suspect->begin_turn();
    (void)eventually([&] { return read_file(data / stall_note_name, 100) == "room 2\n"; });
  };
  for (int kills = 0; kills < strikes_to_give_up; ++kills) die_after(Tick{7}, hang, SIGKILL);
  live(Tick{7}, only_the_suspect_is_given_up);
}

TEST_F(CrashLoopGuardDeathTest, CrashesOutsideAllTurnsCountAgainstNoMatchThatGetsOn) {
  const Life whole_turn = [](const Watches& watches) {
    watches.suspect->begin_turn();
    watches.suspect->end_turn();
  };
  for (int crashes = 0; crashes <= strikes_to_give_up; ++crashes) {
    die_after(Tick{crashes / 2}, whole_turn, SIGABRT);
  }
}

TEST_F(CrashLoopGuardDeathTest, LoopOfCrashesThatLetsNoMatchGetOnIsBrokenInTheEnd) {
  for (int crashes = 0; crashes < strikes_to_give_up; ++crashes) die_after(Tick{7}, idle, SIGABRT);
  live(Tick{7}, [](const Watches& watches) { EXPECT_FALSE(watches.sound || watches.suspect); });
}

TEST_F(CrashLoopGuardDeathTest, CleanStopClearsTheRecord) {
  for (int crashes = 0; crashes < 3; ++crashes) {
    die_after(Tick{7}, [](const Watches& watches) { watches.suspect->begin_turn(); }, SIGABRT);
    live(Tick{7}, idle);
  }
}

TEST(RoomWatch, SeesTheTurnsOfAHostedRoom) {
  const ScratchFolder folder;
  const auto store = Store::open("").value();
  LogDisk disk{{.folder = folder.path()}};
  const auto host =
      Host::listen(parse_ip_address("127.0.0.1").value(), 0, Key::throw_away()).value();
  RecentVisits visits{*store};
  RoleList roles{*store};
  ResultBook results{*store};
  Loop loop;
  AdminDesk desk{loop};
  Rooms rooms{*host, {}, {*store, visits, roles, results, disk}, desk, {}, /*resumable=*/true};
  const auto planner = load_config({}).and_then(RoomPlanner::make).value();
  const auto watch = std::make_shared<RoomWatch>("arena");
  ASSERT_TRUE(rooms.open({.plan = planner.configured().front(), .watch = watch}));
  EXPECT_TRUE(eventually([&] {
    const auto changes = watch->changes();
    return changes > 0 && changes % 2 == 0;
  }));
}

}  // namespace
}  // namespace fracas
