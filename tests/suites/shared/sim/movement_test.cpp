#include <gtest/gtest.h>

#include "tests/suites/shared/sim/sandbox.hpp"

namespace fracas::sandbox {
namespace {

constexpr Move jump{.jump = true};

Game alone_on(const std::vector<std::string_view>& rows, Vec at) {
  Pack pack = make_pack();
  pack.maps = {drawn_map(rows)};
  return {pack, {{hero, "Ann", at}}};
}

Fixed apex_of_jump(int ticks_held) {
  Game game{make_pack(), {{hero, "Ann", pixels(100, 310)}}};
  Fixed apex = farthest;
  for (int tick = 0; tick < 60; ++tick) {
    game.play({{ann, Move{.jump = tick < ticks_held}}});
    apex = std::min(apex, game.body(ann).position.y);
  }
  return pixels(310) - apex;
}

TEST(Movement, AHeldDirectionLastsAndTheMapsEdgeStopsIt) {
  Game game{make_pack(), {{hero, "Ann", pixels(100, 310)}}};
  game.play({{ann, Move{{-1, 0}}}});
  game.wait(9);
  EXPECT_EQ(game.body(ann).position, pixels(60, 310));
  EXPECT_EQ(game.body(ann).facing, -1);
  game.wait(60);
  EXPECT_EQ(game.body(ann).position, pixels(10, 310));
}

TEST(Movement, LyingOrFloodingMovesNobodyFaster) {
  Game game{make_pack(), {{hero, "Ann", pixels(100, 310)}}};
  for (int tick = 0; tick < 10; ++tick) {
    game.play({{ann, Move{{1000, 0}}}, {ann, Move{{7, 0}}}, {ann, Move{{1 << 30, 0}}}});
  }
  EXPECT_EQ(game.body(ann).position, pixels(140, 310));
}

TEST(Movement, LettingGoCutsAJumpShort) {
  EXPECT_EQ(apex_of_jump(60), pixels(95));
  EXPECT_EQ(apex_of_jump(3), from_pixels(34.5));
}

TEST(Movement, ThereIsASecondJumpButNoThird) {
  Game game{make_pack(), {{hero, "Ann", pixels(100, 310)}}};
  std::vector<Fixed> speeds;
  for (int press = 0; press < 3; ++press) {
    game.play({{ann, Move{}}, {ann, jump}});
    speeds.push_back(game.body(ann).velocity.y);
    game.wait(9);
  }
  EXPECT_EQ(speeds, (std::vector{from_pixels(-9.5), from_pixels(-9.5), from_pixels(-4.5)}));
}

TEST(Movement, CoyoteTimeSavesTheAirJumpForExactlyItsLength) {
  for (const int late : {5, 6}) {
    Game game = alone_on({"S    ", "#    ", "     ", "     ", "     "}, pixels(30, 22));
    game.play({{ann, Move{{1, 0}}}});
    while (game.body(ann).grounded) game.wait(1);
    game.wait(late - 1);
    game.play({{ann, jump}});
    EXPECT_EQ(game.body(ann).air_jumps, late == 5 ? 1 : 0);
  }
}

TEST(Movement, AJumpPressedJustBeforeLandingHappens) {
  for (const int early : {2, 12}) {
    // The fall of 105 px touches down in tick 21.
    Game game{make_pack(), {{hero, "Ann", pixels(100, 205)}}};
    game.wait(20 - early);
    game.play({{ann, jump}});
    game.wait(early + 1);
    EXPECT_EQ(game.body(ann).rising, early == 2);
  }
}

TEST(Movement, APlatformHoldsFromAboveOnlyAndDownDropsThrough) {
  Game game = alone_on({"S", " ", " ", "-", " "}, pixels(16, 150));
  game.play({{ann, jump}});
  game.wait(60);
  EXPECT_EQ(game.body(ann).position.y, pixels(86));
  game.play({{ann, Move{{0, 1}}}});
  game.wait(60);
  EXPECT_EQ(game.body(ann).position.y, pixels(150));
}

TEST(Movement, ACrumblingCellGivesWayAndRegrows) {
  Game game = alone_on({"S", "~", " "}, pixels(16, 22));
  game.wait(10);
  EXPECT_TRUE(game.body(ann).grounded);
  game.wait(39);
  EXPECT_EQ(game.body(ann).position.y, pixels(86));
  EXPECT_EQ(ground_at(game.world, game.pack, {0, 1}), Ground::open);
  game.wait(2);
  EXPECT_EQ(ground_at(game.world, game.pack, {0, 1}), Ground::crumble);
}

TEST(Movement, NoSpeedSkipsAThinWallSpikesOrAMonster) {
  for (Fixed speed = pixels(130); speed <= top_speed; speed += pixels(1) + hair) {
    Game game = alone_on({"S^ #                  "}, pixels(16, 22));
    std::get<Walk>(game.pack.kinds[0].motion).acceleration = hair;
    game.body(ann).velocity.x = speed;
    game.wait(1);
    ASSERT_EQ(game.body(ann).position.x, pixels(86));
    ASSERT_EQ(game.all(OutcomeType::hit).at(0).hazard, Hazard::spikes);

    Game past_bat{game.pack, {{hero, "Ann", pixels(150, 22)}, {bat, "", pixels(200, 22)}}};
    past_bat.body(ann).velocity.x = speed;
    past_bat.wait(1);
    ASSERT_EQ(past_bat.all(OutcomeType::hit).at(0).actor.kind, bat);
  }
}

TEST(Movement, NobodyEndsInsideAWallHoweverHardTheyAreThrown) {
  const Pack pack = make_busy_pack();
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    SCOPED_TRACE(seed);
    Random random{seed};
    World world = start_match(pack, {.seed = seed}).world;
    for (int tick = 0; tick < 600; ++tick) {
      Entity& thrown = world.entities[random.below(world.entities.size())];
      if (std::holds_alternative<Walk>(pack[thrown.kind].motion)) {
        thrown.velocity.x = random.between(-top_speed, top_speed);
        thrown.velocity.y = random.between(-top_speed, top_speed);
      }
      step(world, pack, random_events(random));
      for (const Entity& body : world.entities) {
        if (!std::holds_alternative<Walk>(pack[body.kind].motion)) continue;
        ASSERT_FALSE(pack.maps[0].terrain.touches(hitbox_of(pack, body).bounds(), Ground::solid));
      }
    }
  }
}

}  // namespace
}  // namespace fracas::sandbox
