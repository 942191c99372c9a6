#include "client/screens/replay/playhead.hpp"

#include <gtest/gtest.h>

namespace fracas::screens {
namespace {

constexpr std::chrono::milliseconds tenth{100};

TEST(Playhead, RunsFromATenthToSixteenTimesRealTime) {
  Playhead playhead{Tick{0}, Tick{1000}};
  for (int step = 0; step < 20; ++step) playhead.change_speed(-1);
  playhead.advance(tenth);
  EXPECT_DOUBLE_EQ(playhead.tick(), 0.6);
  for (int step = 0; step < 20; ++step) playhead.change_speed(1);
  playhead.advance(tenth);
  EXPECT_DOUBLE_EQ(playhead.tick(), 96.6);
}

TEST(Playhead, StepsToWholeTicksBothWaysWithinTheLog) {
  Playhead playhead{Tick{10}, Tick{12}};
  playhead.go_to(10.5);
  for (const auto& [direction, tick] :
       {std::pair{1, 11}, {1, 12}, {1, 12}, {-1, 11}, {-1, 10}, {-1, 10}}) {
    playhead.step(direction);
    playhead.advance(tenth);
    EXPECT_EQ(playhead.tick(), tick);
  }
}

TEST(Playhead, PausesAtTheEndAndThenPlaysFromTheStart) {
  Playhead playhead{Tick{10}, Tick{12}};
  playhead.advance(tenth);
  EXPECT_TRUE(playhead.paused());
  playhead.play_or_pause();
  EXPECT_FALSE(playhead.paused());
  EXPECT_EQ(playhead.tick(), 10);
}

}  // namespace
}  // namespace fracas::screens
