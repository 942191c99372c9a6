#include <gtest/gtest.h>

#include "tests/suites/shared/sim/sandbox.hpp"

namespace fracas::sandbox {
namespace {

Game three_in_a_row(Pack pack, Switch spawning = Switch::off) {
  return {std::move(pack),
          {{hero, "Ann", pixels(100, 310)},
           {hero, "Bob", pixels(140, 310)},
           {hero, "Cat", pixels(180, 310)}},
          spawning};
}

Pack co_operative_pack() {
  Pack pack = make_pack();
  pack.rules.goal = Goal::survive;
  pack.rules.respawn = Respawn::next_wave;
  const Wave wave{.start = Ticks{10}, .spawns = {{bat}}};
  pack.levels = {{.name = "two", .waves = {wave, wave}, .waits_for_clear = true}};
  pack.maps[0].level = LevelId{0};
  return pack;
}

void clear_the_bat(Game& game) { game.play({{{}, Remove{game.world.entities.back().id}}}); }

TEST(Match, TheScoreLimitEndsItOnceAndNothingCountsAfter) {
  Pack pack = make_pack();
  pack.maps[0].score_limit = 5;
  Game game = three_in_a_row(pack);
  game.play({{ann, Attack{whirlwind}}});
  game.play({{cat, Attack{bolt, degrees(180)}}});
  game.wait(100);
  ASSERT_EQ(game.all(OutcomeType::end).size(), 1U);
  EXPECT_EQ(game.all(OutcomeType::end)[0].actor.name, "Ann");
  EXPECT_EQ(game.body(ann).hp, 10);
}

TEST(Match, EqualScoresAtTheTimeLimitAreADraw) {
  Pack pack = make_pack();
  pack.rules.time_limit = Ticks{50};
  Game game = three_in_a_row(pack);
  game.wait(60);
  EXPECT_EQ(game.world.match.verdict, Verdict::drawn);
  EXPECT_EQ(game.world.match.ended_at, Tick{50});
}

TEST(Match, TheDefeatedRespawnAwayFromEnemies) {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    Game game{make_pack(),
              {{hero, "Ann", pixels(100, 310)}, {hero, "Bob", pixels(140, 310)}},
              Switch::off,
              seed};
    game.play({{ann, Attack{whirlwind}}});
    game.wait(29);
    ASSERT_FALSE(in_play(game.body(bob)));
    game.wait(1);
    ASSERT_EQ(game.body(bob).position, pixels(912, 304));
  }
}

TEST(Match, InCoOperationTheFallenReturnWithTheNextWaveAndAClearedLevelWins) {
  Game game = three_in_a_row(co_operative_pack(), Switch::on);
  game.wait(20);
  game.play({{ann, Attack{whirlwind}}});
  game.wait(200);
  clear_the_bat(game);
  game.wait(9);
  EXPECT_FALSE(in_play(game.body(bob)));
  game.wait(1);
  EXPECT_TRUE(in_play(game.body(bob)));
  EXPECT_FALSE(is_over(game.world));
  clear_the_bat(game);
  EXPECT_EQ(game.world.match.verdict, Verdict::won);
}

TEST(Match, InCoOperationItIsLostWhenAllAreDown) {
  Game game = three_in_a_row(co_operative_pack());
  game.play({{ann, Attack{whirlwind}}, {bob, Attack{whirlwind}}});
  EXPECT_EQ(game.world.match.verdict, Verdict::lost);
}

TEST(Match, TheLastAliveWinsAndALateJoinerCannot) {
  Pack pack = make_pack();
  pack.rules.goal = Goal::last_alive;
  pack.rules.respawn = Respawn::none;
  Game game = three_in_a_row(pack);
  game.wait(20);
  game.play({{PlayerId{9}, Join{"Late"}}, {ann, Attack{whirlwind}}});
  game.player(PlayerId{9}).score = 1000;
  EXPECT_FALSE(is_over(game.world));
  game.play({{ann, Leave{}}});
  EXPECT_EQ(game.world.match.winner, cat);
}

TEST(Match, GatheringEndsWithTheLastItem) {
  Pack pack = make_pack();
  pack.rules.goal = Goal::gather;
  pack.kinds[index_of(apple)].score = 1;
  Game game{pack, {{hero, "Ann", pixels(100, 310)}, {apple, "", pixels(200, 310)}}};
  game.play({{ann, Move{{1, 0}}}});
  game.wait(60);
  EXPECT_EQ(game.world.match.winner, ann);
  EXPECT_EQ(game.world.match.ended_at, Tick{21});
}

TEST(Match, ATakeOverKeepsTheCharacterAndItsScore) {
  Game game = three_in_a_row(make_pack());
  game.play({{ann, Attack{whirlwind}}});
  const EntityId character = game.player(ann).character;
  game.play({{ann, TakeOver{"Zed", Controller::bot}}});
  EXPECT_EQ(name_of(game.world, character), "Zed");
  EXPECT_EQ(game.player(ann).score, 5);
  EXPECT_EQ(game.player(ann).controller, Controller::bot);
}

}  // namespace
}  // namespace fracas::sandbox
