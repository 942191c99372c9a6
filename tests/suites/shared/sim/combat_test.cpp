#include <gtest/gtest.h>

#include "tests/suites/shared/sim/sandbox.hpp"

namespace fracas::sandbox {
namespace {

Game duel(std::int32_t distance, Pack pack = make_pack()) {
  return {std::move(pack),
          {{hero, "Ann", pixels(100, 310)}, {hero, "Bob", pixels(100 + distance, 310)}}};
}

TEST(Combat, BoltStopsAtFirstEnemyOnItsPath) {
  Pack pack = make_pack();
  std::get<Shot>(pack.skills[0].effect).speed = top_speed;
  Game game{pack,
            {{hero, "Ann", pixels(100, 310)},
             {bat, "Far", pixels(400, 310)},
             {bat, "Near", pixels(300, 310)}}};
  game.play({{ann, Attack{bolt}}});
  game.wait(5);
  ASSERT_EQ(game.all(OutcomeType::hit).size(), 1U);
  EXPECT_EQ(game.all(OutcomeType::hit)[0].target.name, "Near");
  EXPECT_EQ(game.all(OutcomeType::defeat).at(0).actor.name, "Ann");
  EXPECT_EQ(game.all(OutcomeType::drop).at(0).target.kind, apple);
  EXPECT_EQ(game.player(ann).score, 1);
}

TEST(Combat, NoProjectileOrBeamSlipsThroughADiagonalSeam) {
  Pack pack = make_pack();
  pack.maps = {drawn_map({"S#    ", "#     ", "      ", "      "})};
  std::get<Shot>(pack.skills[0].effect).speed = top_speed;
  pack.kinds[0].weapons.push_back(beam);
  for (std::int32_t tenths = 0; tenths <= 900; tenths += 5) {
    for (const SkillId skill : {bolt, beam, bomb}) {
      Game game{pack, {{hero, "Ann", pixels(22, 22)}}};
      game.play({{ann, Attack{skill, Angle{tenths}}}});
      game.wait(10);
      const Vec end = skill == beam ? game.all(OutcomeType::use).at(0).to
                                    : game.all(OutcomeType::impact).at(0).at;
      ASSERT_TRUE(end.x < pixels(32) && end.y < pixels(32)) << tenths;
    }
  }
}

TEST(Combat, FloodingFiresNoMoreOftenThanTheCooldown) {
  Game game{make_pack(), {{hero, "Ann", pixels(100, 310)}}};
  for (int tick = 1; tick <= 61; ++tick) game.play({{ann, Attack{bolt}}, {ann, Attack{bolt}}});
  std::vector<int> ticks;
  for (const Outcome& use : game.all(OutcomeType::use)) ticks.push_back(use.tick.number);
  EXPECT_EQ(ticks, (std::vector{1, 31, 61}));
}

TEST(Combat, AWeaponMustBePickedUpAndIsLostOnDefeat) {
  Game game{make_pack(),
            {{hero, "Ann", pixels(100, 310)},
             {hero, "Bob", pixels(140, 310)},
             {laser_gun, "", pixels(90, 310)}}};
  game.play({{ann, Attack{beam}}, {ann, Attack{SkillId{99}}}, {ann, Pick{}}});
  EXPECT_TRUE(game.all(OutcomeType::use).empty());
  game.play({{ann, Attack{beam}}});
  EXPECT_EQ(game.body(bob).hp, 8);
  game.play({{bob, Attack{whirlwind}}});
  game.wait(30);
  EXPECT_EQ(game.body(ann).hp, 10);
  EXPECT_FALSE(has_skill(game.player(ann), beam));
}

TEST(Combat, WhirlwindReachesItsRadiusAndNoFurther) {
  for (const std::int32_t distance : {49, 50}) {
    Game game = duel(distance);
    game.play({{ann, Attack{whirlwind}}});
    EXPECT_EQ(game.body(bob).hp, distance == 49 ? 0 : 10);
  }
}

TEST(Combat, TwoWhoStrikeInOneTickBothLand) {
  Game game = duel(30);
  game.play({{ann, Attack{whirlwind}}, {bob, Attack{whirlwind}}});
  EXPECT_EQ(game.all(OutcomeType::defeat).size(), 2U);
  EXPECT_EQ(game.player(ann).score, 5);
  EXPECT_EQ(game.player(bob).score, 5);
}

TEST(Combat, TeamMatesAreNotHarmed) {
  Pack pack = make_pack();
  pack.rules.teams = 2;
  Game game{pack,
            {{hero, "Ann", pixels(100, 310)},
             {hero, "Bob", pixels(120, 310)},
             {hero, "Cat", pixels(80, 310)}}};
  game.play({{ann, Attack{whirlwind}}});
  EXPECT_EQ(game.body(bob).hp, 0);
  EXPECT_EQ(game.body(cat).hp, 10);
  EXPECT_EQ(game.world.match.team_scores[0], 5);
}

TEST(Combat, OnesOwnBlastThrowsButDoesNotHarm) {
  Pack pack = make_pack();
  pack.maps = {drawn_map({"S    ", "     ", "     ", "#####"})};
  Game game{pack, {{hero, "Ann", pixels(50, 86)}, {hero, "Bob", pixels(90, 86)}}};
  game.play({{ann, Attack{bomb, degrees(90)}}});
  EXPECT_EQ(game.body(ann).hp, 10);
  EXPECT_EQ(game.body(ann).velocity.y, pixels(-12));
  EXPECT_EQ(game.body(bob).hp, 6);
}

TEST(Combat, HarmFromAMonsterGuardsAgainstMonstersButNotPlayers) {
  Pack pack = make_pack();
  pack.rules.invincibility = Ticks{60};
  Game game{pack,
            {{hero, "Ann", pixels(100, 310)},
             {hero, "Bob", pixels(60, 310)},
             {bat, "", pixels(110, 310)}}};
  game.play({{bob, Attack{bolt}}});
  game.wait(69);
  game.play({{bob, Attack{bolt}}});
  game.wait(50);
  std::vector<int> ticks;
  for (const Outcome& hit : game.all(OutcomeType::hit)) ticks.push_back(hit.tick.number);
  EXPECT_EQ(ticks, (std::vector{60, 72, 120}));
}

// Bob runs out of the whirlwind's reach at 4 px a tick; he was last inside it after tick 2.
bool rewound_whirlwind_hits(int attack_tick, int rewind) {
  Game game = duel(40);
  game.play({{bob, Move{{1, 0}}}});
  game.wait(attack_tick - 2);
  game.play({{ann, Attack{whirlwind, {}, Ticks{rewind}}}});
  return game.body(bob).hp == 0;
}

TEST(Combat, AnAttackStrikesWhatItsPlayerSawUpTo400Milliseconds) {
  EXPECT_TRUE(rewound_whirlwind_hits(20, 17));
  EXPECT_FALSE(rewound_whirlwind_hits(20, 16));
  EXPECT_TRUE(rewound_whirlwind_hits(27, 24));
  EXPECT_FALSE(rewound_whirlwind_hits(28, 1000));
  EXPECT_FALSE(rewound_whirlwind_hits(20, -17));
}

TEST(Combat, RewindingNeverCrossesARespawn) {
  Pack pack = make_pack();
  pack.maps[0].respawn_delay = {};
  Game game{pack,
            {{hero, "Ann", pixels(100, 310)},
             {hero, "Bob", pixels(120, 310)},
             {hero, "Cat", pixels(160, 310)}}};
  game.wait(5);
  game.play({{ann, Attack{whirlwind}}});
  game.body(bob).position = pixels(130, 310);
  game.play({{cat, Attack{whirlwind, {}, Ticks{3}}}});
  EXPECT_EQ(game.player(bob).falls, 1);
}

TEST(Items, APickReachesItsRangeAndNoFurther) {
  Game game{make_pack(),
            {{hero, "Ann", pixels(100, 310)},
             {laser_gun, "Near", pixels(139, 310)},
             {laser_gun, "Also", pixels(61, 310)},
             {laser_gun, "Far", pixels(140, 310)}}};
  game.play({{ann, Pick{}}, {ann, Pick{}}});
  ASSERT_EQ(game.all(OutcomeType::collect).size(), 2U);
  EXPECT_EQ(name_of(game.world, game.world.entities.back().id), "Far");
}

TEST(Items, NeitherJoiningFirstNorPickingOftenWinsATie) {
  int won_by_ann = 0;
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    Game game{make_pack(),
              {{hero, "Ann", pixels(80, 310)},
               {hero, "Bob", pixels(120, 310)},
               {laser_gun, "", pixels(100, 310)}},
              Switch::off,
              seed};
    game.play({{ann, Pick{}}, {ann, Pick{}}, {ann, Pick{}}, {bob, Pick{}}});
    ASSERT_EQ(game.all(OutcomeType::collect).size(), 1U);
    won_by_ann += game.all(OutcomeType::collect)[0].actor.player == ann ? 1 : 0;
  }
  EXPECT_NEAR(won_by_ann, 200, 35);
}

TEST(Items, FruitWaitsForTheHurtAndHealsNoFurtherThanFull) {
  Game game{make_pack(), {{hero, "Ann", pixels(100, 310)}, {apple, "", pixels(105, 310)}}};
  game.wait(5);
  EXPECT_TRUE(game.all(OutcomeType::collect).empty());
  game.body(ann).hp = 9;
  game.wait(1);
  EXPECT_EQ(game.body(ann).hp, 10);
  EXPECT_EQ(game.all(OutcomeType::collect).at(0).amount, 1);
}

TEST(Items, TheMapsOwnComeBack) {
  Pack pack = make_pack();
  pack.maps[0].placements = {{laser_gun, "", pixels(100, 310)}};
  Game game{pack, {{hero, "Ann", pixels(100, 310)}}, Switch::on};
  game.play({{ann, Pick{}}});
  game.wait(30);
  EXPECT_EQ(game.all(OutcomeType::spawn).size(), 3U);
  EXPECT_EQ(game.all(OutcomeType::spawn).back().tick, Tick{21});
}

}  // namespace
}  // namespace fracas::sandbox
