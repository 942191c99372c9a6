#include "client/screens/match/emote_wheel.hpp"

#include <gtest/gtest.h>

namespace fracas::screens {
namespace {

class Wheel : public testing::Test {
 protected:
  Wheel() { wheel.press(opener, Action::emote); }

  void wait(int milliseconds) { wheel.advance(now += std::chrono::milliseconds{milliseconds}, {}); }

  Control opener = key(sf::Keyboard::C);
  Control up = key(sf::Keyboard::W);
  Control right = key(sf::Keyboard::D);
  EmoteWheel wheel;
  Instant now;
};

TEST_F(Wheel, GivesWhatIsPointedAtClockwiseFromTheTop) {
  wheel.point({-0.1F, -2});
  EXPECT_EQ(wheel.choice(), Emote::laugh);
  wheel.point({0, 0.5F});
  EXPECT_EQ(wheel.choice(), Emote::cry);
  wheel.point({-1, -1});
  EXPECT_EQ(wheel.release(opener), Emote::alarm);
  EXPECT_FALSE(wheel.is_open());
}

TEST_F(Wheel, GivesNothingFromItsCentre) {
  wheel.point({1, 0});
  wheel.point({0.1F, 0});
  EXPECT_EQ(wheel.release(opener), Emote::none);
}

TEST_F(Wheel, KeepsADiagonalWhoseKeysRiseOneAfterTheOther) {
  EXPECT_TRUE(wheel.press(up, Action::up) && wheel.press(right, Action::right));
  EXPECT_EQ(wheel.release(up), Emote::none);
  wait(40);
  EXPECT_EQ(wheel.release(right), Emote::none);
  wait(500);
  EXPECT_EQ(wheel.release(opener), Emote::love);
}

TEST_F(Wheel, FollowsADirectionThatIsLeftOfADiagonal) {
  wheel.press(up, Action::up);
  wheel.press(right, Action::right);
  EXPECT_EQ(wheel.release(up), Emote::none);
  wait(200);
  EXPECT_EQ(wheel.choice(), Emote::yes);
}

TEST_F(Wheel, KeepsTheChoiceOfAStickThatSpringsBack) {
  wheel.advance(now, sf::Vector2f{-90, 5});
  wait(500);
  EXPECT_EQ(wheel.release(opener), Emote::puzzled);
}

TEST_F(Wheel, LeavesTheCharacterItsOtherControlsAndOnceClosedAll) {
  EXPECT_FALSE(wheel.press(key(sf::Keyboard::Space), Action::jump));
  wheel.close();
  EXPECT_FALSE(wheel.press(up, Action::up));
  wheel.advance(now, sf::Vector2f{90, 0});
  EXPECT_EQ(wheel.release(opener), Emote::none);
}

}  // namespace
}  // namespace fracas::screens
