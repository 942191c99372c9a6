#include "tests/suites/scenarios/played.hpp"

namespace fracas {
namespace {

using testing::ElementsAre;
using testing::EndsWith;
using testing::IsEmpty;
using testing::SizeIs;

// The floor's top is at y = 352; that of the ledges in the row above it at 256.
std::vector<std::string> hall() {
  std::vector<std::string> rows(8, "....................#...");
  rows.insert(rows.end(), {"###...--..~~........#...", "....................#...",
                           "S...............^...#...", "########################"});
  return rows;
}

Played in_the_hall(std::string_view toml, std::string_view pack = "arena") {
  return Played::text(fmt::format("pack = '{}'\nbare = true\n{}", pack, toml), hall());
}

double jump_height(int column, std::string_view presses) {
  const Played match = in_the_hall(fmt::format(
      "ticks = 150\nplace = [{{ kind = 'player', name = 'Ann', cell = [{}, 10] }}]\ninput = [{}]",
      column, presses));
  double height = 0;
  for (int tick = 0; tick <= 150; ++tick)
    height = std::max(height, -match.moved("Ann", 0, tick).second);
  return height;
}

std::string press(int from_tick, int to_tick) {
  return fmt::format(
      "{{ tick = {}, player = 'Ann', jump = true }}, {{ tick = {}, player = 'Ann', jump = false "
      "}},",
      from_tick, to_tick);
}

// Ann has picked up the weapon, and all are past their invincibility, when she fires at tick 70.
Played firing(std::string_view skill, int aim, std::string_view others,
              std::string_view pack = "arena") {
  const bool is_picked_up = skill != "bolt" && skill != "whirlwind";
  return in_the_hall(
      fmt::format(R"(ticks = 400
    place = [{{ kind = "player", name = "Ann", at = [300, 336] }}, {{ kind = "{}", at = [300, 336] }}, {}]
    input = [{{ tick = 10, player = "Ann", pick = true }}, {{ tick = 70, player = "Ann", attack = "{}", aim = {} }}])",
                  is_picked_up ? fmt::format("{}-gun", skill) : "cherry", others, skill, aim),
      pack);
}

TEST(Arena, JumpIsHigherWhenHeldAndHigherStillWhenDoubledButNeverTripled) {
  const double tapped = jump_height(14, press(1, 3));
  const double held = jump_height(14, press(1, 40));
  const double doubled = jump_height(14, press(1, 20) + press(21, 40));
  EXPECT_GT(tapped, 0);
  EXPECT_GT(held, 2 * tapped);
  EXPECT_GT(doubled, 1.5 * held);
  EXPECT_NEAR(jump_height(14, press(1, 20) + press(21, 40) + press(41, 60)), doubled, 1);
}

TEST(Arena, JumpJustAfterTheLedgeStillLeavesTheDoubleJump) {
  const auto jumps_left = [](int delay) {
    const Played match = in_the_hall(R"(ticks = 40
      place = [{ kind = "player", name = "Ann", cell = [2, 7] }]
      input = [{ tick = 1, player = "Ann", move = [1, 0] }])");
    int tick = 0;
    while (match.one("Ann", tick).grounded) ++tick;
    tick += delay;
    return in_the_hall(fmt::format(R"(ticks = 60
      place = [{{ kind = "player", name = "Ann", cell = [2, 7] }}]
      input = [{{ tick = 1, player = "Ann", move = [1, 0] }}, {}])",
                                   press(tick, 60)))
        .one("Ann", tick)
        .air_jumps;
  };
  EXPECT_EQ(jumps_left(3), 1);
  EXPECT_EQ(jumps_left(14), 0);
}

TEST(Arena, JumpPressedJustBeforeLandingIsKept) {
  const auto after_both_jumps = [](std::string_view third) {
    return in_the_hall(
        fmt::format("ticks = 150\nplace = [{{ kind = 'player', name = 'Ann', cell = [14, 10] "
                    "}}]\ninput = [{}{}{}]",
                    press(1, 10), press(11, 20), third));
  };
  const Played plain = after_both_jumps("");
  int landing = 20;
  while (!plain.one("Ann", landing).grounded) ++landing;
  EXPECT_FALSE(after_both_jumps(press(landing - 2, 150)).one("Ann", landing + 5).grounded);
  EXPECT_TRUE(after_both_jumps(press(landing - 15, 150)).one("Ann", landing + 5).grounded);
}

TEST(Arena, OneWayPlatformIsJumpedThroughStoodOnAndDroppedThrough) {
  const Played match = in_the_hall(R"(ticks = 160
    place = [{ kind = "player", name = "Ann", cell = [6, 10] }]
    input = [{ tick = 1, player = "Ann", jump = true }, { tick = 100, player = "Ann", move = [0, 1] }])");
  EXPECT_EQ(match.moved("Ann", 0, 99), Spot(0, -96));
  EXPECT_EQ(match.moved("Ann", 0, 160), Spot(0, 0));
}

TEST(Arena, CrumblingPlatformGivesWayAndGrowsBack) {
  const Played match = in_the_hall(R"(ticks = 500
    place = [{ kind = "player", name = "Ann", cell = [10, 7] }]
    input = [{ tick = 450, player = "Ann", jump = true }])");
  EXPECT_EQ(match.moved("Ann", 0, 10), Spot(0, 0));
  EXPECT_EQ(match.moved("Ann", 0, 449), Spot(0, 96));
  EXPECT_EQ(match.moved("Ann", 0, 500), Spot(0, 0));
}

TEST(Arena, SpikesHarmNoMoreOftenThanEverySixtyTicksAndFruitHealsUpToTheMaximum) {
  const Played match = in_the_hall(R"(ticks = 260
    place = [{ kind = "player", name = "Ann", cell = [16, 10] }, { kind = "melon", cell = [13, 10] }]
    input = [{ tick = 165, player = "Ann", move = [-1, 0] }])");
  EXPECT_THAT(match.ticks(OutcomeType::hit, "Ann"), ElementsAre(60, 120));
  EXPECT_THAT(match.story(OutcomeType::collect), ElementsAre(EndsWith("Ann>melon")));
  EXPECT_EQ(match.one("Ann", 260).hp, match.kind("player").hp);
}

TEST(Arena, SpawningShieldsFromPlayersButHarmFromAHazardDoesNot) {
  const Played match = in_the_hall(R"(ticks = 65
    place = [{ kind = "player", name = "Bo", cell = [16, 10] },
             { kind = "player", name = "Early", cell = [17, 10] }, { kind = "player", name = "Late", cell = [15, 10] }]
    input = [{ tick = 59, player = "Early", attack = "whirlwind" }, { tick = 61, player = "Late", attack = "whirlwind" }])");
  EXPECT_THAT(match.story(OutcomeType::hit),
              testing::UnorderedElementsAre("60 >Bo", "61 Late>Bo", "61 Late>Early"));
}

TEST(Arena, EveryWeaponHitsWhereItIsAimedAndLeftMirrorsRight) {
  constexpr std::string_view both_sides =
      R"({ kind = "player", name = "West", at = [200, 336] }, { kind = "player", name = "East", at = [400, 336] })";
  for (const char* skill : {"bolt", "scatter", "bomb", "beam"}) {
    SCOPED_TRACE(skill);
    const Played right = firing(skill, 0, both_sides);
    const Played left = firing(skill, 180, both_sides);
    EXPECT_THAT(right.ticks(OutcomeType::hit, "West"), IsEmpty());
    EXPECT_THAT(left.ticks(OutcomeType::hit, "East"), IsEmpty());
    EXPECT_LT(right.one("East", 80).hp, right.kind("player").hp);
    EXPECT_EQ(left.one("West", 80).hp, right.one("East", 80).hp);
    EXPECT_GT(right.moved("East", 0, 80).first, 0);
    EXPECT_EQ(left.moved("West", 0, 80).first, -right.moved("East", 0, 80).first);
  }
}

TEST(Arena, BeamAndWhirlwindActInTheTickOfTheAttack) {
  constexpr std::string_view around = R"({ kind = "squid", name = "West", at = [260, 336] },
    { kind = "squid", name = "East", at = [340, 336] }, { kind = "squid", name = "Far", at = [600, 336] })";
  EXPECT_THAT(firing("beam", 0, around).story(OutcomeType::hit), ElementsAre("70 Ann>East"));
  EXPECT_THAT(firing("whirlwind", 0, around).story(OutcomeType::hit),
              testing::UnorderedElementsAre("70 Ann>West", "70 Ann>East"));
}

TEST(Arena, WeaponCantBeUsedUntilItIsPickedUp) {
  const Played match = in_the_hall(R"(ticks = 5
    place = [{ kind = "player", name = "Ann", cell = [5, 10] }, { kind = "beam-gun", cell = [5, 10] }]
    input = [{ tick = 2, player = "Ann", attack = "beam" }, { tick = 3, player = "Ann", pick = true },
             { tick = 4, player = "Ann", attack = "beam" }])");
  EXPECT_THAT(match.ticks(OutcomeType::use, "Ann"), ElementsAre(4));
}

TEST(Arena, NothingPassesThroughTheCornersOfADiagonalWall) {
  const std::vector<std::string> diagonal{"#.......", ".#......", "..#.....", "...#....",
                                          "....#...", ".....#..", "S.....#.", ".......#"};
  for (const char* skill : {"bolt", "scatter", "bomb", "beam"}) {
    std::string toml = fmt::format(R"(pack = "arena"
      ticks = 2000
      bare = true
      place = [{{ kind = "player", name = "Ann", cell = [1, 7] }}, {{ kind = "{}-gun", cell = [1, 7] }}]
      input = [{{ tick = 1, player = "Ann", pick = true }},)",
                                   skill == std::string_view("bolt") ? "beam" : skill);
    for (int shot = 1; shot <= 30; ++shot) {
      toml += fmt::format("{{ tick = {}, player = 'Ann', attack = '{}', aim = {} }},\n", 60 * shot,
                          skill, 270 + 3 * shot);
    }
    const Played match = Played::text(toml + "]", diagonal);
    EXPECT_THAT(match.ticks(OutcomeType::use, "Ann"), SizeIs(30)) << skill;
    for (const Outcome& outcome : match.outcomes()) ASSERT_GE(outcome.to.y, outcome.to.x) << skill;
    for (int tick = 0; tick <= 2000; ++tick) {
      for (const Entity& entity : match.world(tick).entities) {
        ASSERT_GT(entity.position.y, entity.position.x) << skill << " at " << tick;
      }
    }
  }
}

TEST(Arena, TeamMatesDontHurtEachOther) {
  constexpr std::string_view two_more =
      R"({ kind = "player", name = "Rival", at = [260, 336] }, { kind = "player", name = "Mate", at = [340, 336] })";
  EXPECT_THAT(firing("whirlwind", 0, two_more, "arena-teams").story(OutcomeType::hit),
              ElementsAre("70 Ann>Rival"));
}

TEST(Arena, WavesBringBatsGhostsPumpkinsAndAFormation) {
  const Played match = Played::text("pack = 'arena'\nticks = 6000");
  for (const char* kind : {"bat", "ghost", "pumpkin"}) {
    EXPECT_FALSE(match.ticks(OutcomeType::spawn, kind).empty()) << kind;
    EXPECT_FALSE(match.kind(kind).drops.empty()) << kind;
  }
  EXPECT_THAT(match.world(6000).marches, SizeIs(1));
}

}  // namespace
}  // namespace fracas
