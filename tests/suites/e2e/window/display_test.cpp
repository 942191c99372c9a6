// The window's place on the screen, and the screen saver.
#include <gmock/gmock.h>

#include "shared/platform/files.hpp"
#include "tests/suites/e2e/window/desk.hpp"
#include "tests/suites/e2e/window/screen_saver.hpp"
#include "tests/support/server.hpp"

namespace fracas {
namespace {

TEST(Window, OpensInTheMiddleOfAScreenWithNoWindowManager) {
  const Desk desk{1920, 1080};
  ASSERT_TRUE(write_file(desk.settings_file(), "frame_limit = 10"));
  Process game{{built_program("fracas"), "--verbose"}, desk.environment()};
  ASSERT_TRUE(eventually([&] { return game.errors().find("opened window") != std::string::npos; }));
  EXPECT_THAT(desk.run({"xdotool", "search", "--name", "^Fracas$", "getwindowgeometry", "--shell"}),
              testing::HasSubstr("X=320\nY=180\nWIDTH=1280\nHEIGHT=720\n"));
}

class ScreenSaver : public testing::Test {
 protected:
  static constexpr std::chrono::seconds time_out{3};

  ScreenSaver() { set_screen_saver(desk.display(), time_out); }

  // For longer than the time-out. A busy machine that stalls the game gets another try.
  bool stays_off() const {
    return eventually([&] {
      return !eventually([&] { return is_blanked(desk.display()); },
                         time_out + std::chrono::seconds{1});
    });
  }
  bool comes_on() const {
    return eventually([&] { return is_blanked(desk.display()); });
  }

  Desk desk;
};

TEST_F(ScreenSaver, StaysOffInAMatchUntilItIsPaused) {
  Game game{desk, {"--pack", yard_pack(), "--bots", "0", "--name", "Ada"}};
  ASSERT_TRUE(game.plays("yard"));
  EXPECT_TRUE(stays_off());
  game.keys({"Escape"});
  EXPECT_TRUE(comes_on());
}

TEST_F(ScreenSaver, StaysOffForASpectator) {
  const RunningServer server{{"--pack", yard_pack(), "--bots", "1"}};
  Game game{desk, {server.address(), "--spectate", "--name", "Ada"}};
  ASSERT_TRUE(game.shows("yard"));
  EXPECT_TRUE(stays_off());
}

TEST_F(ScreenSaver, StaysOffInAReplayUntilItIsPaused) {
  Game game{desk, {fixture("logs/modes/trail.fracaslog")}};
  ASSERT_TRUE(game.shows("Replay"));
  game.keys({"Down", "Down"});  // slowly, so that it lasts
  EXPECT_TRUE(stays_off());
  game.keys({"space"});
  EXPECT_TRUE(comes_on());
}

}  // namespace
}  // namespace fracas
