#include <cmath>

#include <gmock/gmock.h>

#include "tests/suites/shared/sim/sandbox.hpp"

namespace fracas::sandbox {
namespace {

// A hall of 960 x 320, with this ceiling.
Game under(std::string_view ceiling, Vec at = pixels(100, 310)) {
  std::vector<std::string_view> rows(10, " S                            ");
  rows[0] = ceiling;
  Pack pack = make_pack();
  pack.maps = {drawn_map(rows)};
  return {pack, {{hero, "ann", at}}};
}

constexpr std::string_view roof = "##############################";

void cast(Game& game, std::int32_t toward, Direction held = {}) {
  game.play({{ann, Move{held, false, true}}, {ann, Attack{hook, degrees(toward)}}});
}

TEST(Hook, CatchesAtOnceAndPullsUpUntilTheBodyHangs) {
  Game game = under(roof);
  cast(game, 270);
  EXPECT_EQ(game.body(ann).swing, Swing::hooked);
  EXPECT_EQ(game.body(ann).anchor, (Vec{pixels(100), pixels(32) - hair}));
  EXPECT_EQ(game.all(OutcomeType::use).at(0).to, game.body(ann).anchor);
  EXPECT_EQ(game.body(ann).skill, bolt);
  game.wait(120);
  EXPECT_LT(game.body(ann).position.y, pixels(32 + 45));
  EXPECT_EQ(game.body(ann).velocity, Vec{});
}

TEST(Hook, CatchesPlatformsButNotUnhookableTilesSpikesOrTheEdge) {
  for (const auto& [ceiling, catches] : {std::pair{"   -                          ", true},
                                         {"   ~                          ", true},
                                         {"###=##########################", false},
                                         {"   ^                          ", false},
                                         {"                              ", false}}) {
    Game game = under(ceiling);
    cast(game, 270);
    EXPECT_EQ(game.body(ann).swing == Swing::hooked, catches) << ceiling;
  }
}

TEST(Hook, UnhookableTilesAreStillWalls) {
  Game game = under("==============================", pixels(100, 50));
  game.body(ann).velocity.y = pixels(-12);
  game.wait(1);
  EXPECT_EQ(game.body(ann).position.y, pixels(42));
}

TEST(Hook, ReachesNoFurtherThanItsRangeNorThroughADoor) {
  Game game = under(roof);
  cast(game, 325);
  EXPECT_EQ(game.body(ann).swing, Swing::none);
  add_door(game.pack, box_around(pixels(100, 100), pixels(20, 5)));
  game.wait(6);
  cast(game, 270);
  EXPECT_EQ(game.body(ann).swing, Swing::none);
}

TEST(Hook, CatchesOnlyWhileItIsHeld) {
  Game game = under(roof);
  game.play({{ann, Attack{hook, degrees(270)}}});
  EXPECT_EQ(game.body(ann).swing, Swing::none);
}

TEST(Hook, SwingsAtItsLengthWhileDownIsHeld) {
  Game game = under(roof, pixels(100, 120));
  cast(game, 330, {0, 1});
  const Vec anchor = game.body(ann).anchor;
  const auto length = [&] {
    return std::sqrt(static_cast<double>(squared(anchor - game.body(ann).position)));
  };
  const double at_first = length();
  game.wait(60);
  EXPECT_GT(game.body(ann).position.x, anchor.x + pixels(100));
  EXPECT_NEAR(length() / at_first, 1, 0.06);
}

TEST(Hook, ABodyThatLetsGoKeepsItsSpeedUntilItLands) {
  Game game = under(roof, pixels(100, 200));
  cast(game, 330, {1, 0});
  game.wait(25);
  game.play({{ann, Move{{1, 0}}}});
  const Fixed speed = game.body(ann).velocity.x;
  EXPECT_GT(speed, pixels(8));  // twice that of running
  while (!game.body(ann).grounded) {
    ASSERT_EQ(game.body(ann).velocity.x, speed);
    game.wait(1);
  }
  game.wait(1);
  EXPECT_EQ(game.body(ann).velocity.x, pixels(4));
}

TEST(Hook, LetsGoOfACellThatHasCrumbled) {
  Game game = under("   ~                          ");
  cast(game, 270);
  game.world.crumbles = {{{3, 0}, game.world.tick + Ticks{2}}};
  game.wait(2);
  EXPECT_EQ(game.body(ann).swing, Swing::coasting);
}

}  // namespace
}  // namespace fracas::sandbox
