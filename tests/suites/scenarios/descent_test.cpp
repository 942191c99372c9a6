#include "proto/pack.pb.h"
#include "shared/sim/queries.hpp"
#include "tests/suites/scenarios/played.hpp"

namespace fracas {
namespace {

using testing::ElementsAre;
using testing::EndsWith;
using testing::IsEmpty;
using testing::SizeIs;

// Dot stands on it from the start, and the top of the view reaches her after tick 450.
Played standing_on(std::string_view stair, int ticks, std::string_view more = "") {
  return Played::text(fmt::format(R"(pack = "descent"
    ticks = {}
    bare = true
    place = [{{ kind = "player", name = "Dot", at = [200, 470] }}, {{ kind = "{}", at = [200, 500] }}]
    {})",
                                  ticks, stair, more));
}

TEST(Descent, SizesRanksAndTheCryingFaceHaveTheirFigures) {
  const Played match = standing_on("stair", 0);
  EXPECT_EQ(view_around(match.pack(), match.world(0).match, {}),
            (Box{{}, {}, pixels(400), pixels(600)}));
  EXPECT_EQ(match.kind("player").hitbox.core, box_around({}, pixels(15, 20)));
  EXPECT_EQ(match.one("Dot", 0).hp, 3);
  for (const char* stair : {"stair", "spiked-stair", "unstable-stair"}) {
    EXPECT_EQ(match.kind(stair).hitbox.core, box_around({}, pixels(50, 10)));
  }
  const proto::Pack& message = *match.pack().message;
  std::vector<int> ranks;
  for (const proto::Rank& rank : message.rules().ranks()) ranks.push_back(rank.score());
  EXPECT_THAT(ranks, ElementsAre(0, 1000, 2000, 4000));
  EXPECT_EQ(message.kinds(number_of(match.pack().player_kind)).sprite().hurt_time(), 60);
}

TEST(Descent, MovesTenPixelsATickUpToEitherSideOfTheShaft) {
  for (const int way : {-1, 1}) {
    const Played match = standing_on(
        "stair", 25, fmt::format("input = [{{ tick = 1, player = 'Dot', move = [{}, 0] }}]", way));
    EXPECT_EQ(match.moved("Dot", 0, 3), Spot(30 * way, 0));
    EXPECT_EQ(match.spot("Dot", 25).first, 200 + 185 * way);
  }
}

TEST(Descent, StairHoldsOnlyWhatOverlapsItFromAbove) {
  const Played match = Played::text(R"(pack = "descent"
    ticks = 30
    bare = true
    place = [{ kind = "stair", at = [200, 300] },
             { kind = "player", name = "OnLeftEdge", at = [135.01, 260] }, { kind = "player", name = "PastLeft", at = [135, 260] },
             { kind = "player", name = "OnRightEdge", at = [264.99, 260] }, { kind = "player", name = "PastRight", at = [265, 260] },
             { kind = "player", name = "Sideways", at = [100, 280] }]
    input = [{ tick = 1, player = "Sideways", move = [1, 0] }])");
  EXPECT_EQ(match.spot("OnLeftEdge", 30).second, 270);
  EXPECT_EQ(match.spot("OnRightEdge", 30).second, 270);
  EXPECT_EQ(match.spot("PastLeft", 30).second, 353);
  EXPECT_EQ(match.spot("PastRight", 30).second, 353);
  EXPECT_EQ(match.spot("Sideways", 30), Spot(385, 373));
}

TEST(Descent, SpikedStairCostsOneHpWheneverInvincibilityEnds) {
  const Played match = standing_on("spiked-stair", 260);
  EXPECT_THAT(match.ticks(OutcomeType::hit, "Dot"), ElementsAre(60, 120, 180));
  EXPECT_EQ(match.one("Dot", 60).hp, 2);
  EXPECT_THAT(match.story(OutcomeType::defeat), ElementsAre("180 spiked-stair>Dot"));
}

TEST(Descent, UnstableStairGivesWaySoonAfterItIsStoodOnAndNotBefore) {
  const Played stood_on = standing_on("unstable-stair", 70);
  EXPECT_EQ(stood_on.moved("Dot", 0, 10), Spot(0, 0));
  EXPECT_THAT(stood_on.all("unstable-stair", 60), IsEmpty());
  EXPECT_GT(stood_on.moved("Dot", 0, 70).second, 0);

  const Played left_alone = Played::text(
      "pack = 'descent'\nticks = 300\nbare = true\nplace = [{ kind = 'unstable-stair', at = [200, "
      "500] }]");
  EXPECT_THAT(left_alone.all("unstable-stair", 300), SizeIs(1));
}

TEST(Descent, TopOfTheViewCostsOneHpAndKnocksOffTheStairAndTheBottomEndsTheRun) {
  const Played match = standing_on("stair", 800);
  EXPECT_THAT(match.ticks(OutcomeType::hit, "Dot"), ElementsAre(451));
  EXPECT_EQ(match.one("Dot", 451).hp, 2);
  EXPECT_GT(match.spot("Dot", 480).second, 530);

  const std::vector<int> defeats = match.ticks(OutcomeType::defeat, "Dot");
  ASSERT_THAT(defeats, SizeIs(1));
  const auto below_view = [&](int tick) {
    return match.one("Dot", tick).position.y - pixels(20) >=
           match.world(tick).match.view_top + pixels(600);
  };
  EXPECT_FALSE(below_view(defeats[0] - 1));
  EXPECT_TRUE(below_view(defeats[0]));
  EXPECT_EQ(match.one("Dot", 800).hp, 0);
  EXPECT_EQ(match.score("Dot", 450), 450);
  EXPECT_EQ(match.score("Dot", 800), match.score("Dot", defeats[0]));
}

TEST(Descent, ViewGainsATenthOfAPixelForEach500PointsUpToEight) {
  const Played match = Played::text("pack = 'descent'\nticks = 11000\nbare = true");
  Fixed speed;
  for (int tick = 1; tick <= 11000; ++tick) {
    const Fixed top = match.world(tick - 1).match.view_top;
    speed = match.world(tick).match.view_top - top;
    ASSERT_EQ(speed,
              std::min(pixels(1) + pixels(1) / 10 * floor_divide(top, pixels(500)), pixels(8)))
        << tick;
  }
  EXPECT_EQ(speed, pixels(8));
}

TEST(Descent, AtLeastEightEvenlySpacedStairsAreAlwaysInView) {
  const Played match = Played::text("pack = 'descent'\nticks = 3000\nseed = 7");
  for (int tick = 0; tick <= 3000; ++tick) {
    const Box view = view_around(match.pack(), match.world(tick).match, {});
    EXPECT_GE(std::ranges::count_if(match.world(tick).entities,
                                    [&](const Entity& stair) {
                                      return contains(view,
                                                      hitbox_of(match.pack(), stair).bounds());
                                    }),
              8)
        << tick;
  }
  const Outcomes& spawns = match.outcomes();
  for (std::size_t i = 1; i < spawns.size(); ++i) {
    EXPECT_NEAR(to_pixels(spawns[i].at.y - spawns[i - 1].at.y), 100 / 1.5, 0.01);
    EXPECT_NEAR(to_pixels(spawns[i].at.x), 200, 150);
  }
  EXPECT_NE(spawns[0].at.x, spawns[1].at.x);
  EXPECT_FALSE(match.ticks(OutcomeType::spawn, "spiked-stair").empty());
  EXPECT_FALSE(match.ticks(OutcomeType::spawn, "unstable-stair").empty());
}

TEST(Descent, LastOneAliveWins) {
  const Played match = Played::judged(R"(pack = "descent"
    ticks = 400
    bare = true
    place = [{ kind = "player", name = "Dash", at = [50, 100] },
             { kind = "player", name = "Dot", at = [200, 470] }, { kind = "stair", at = [200, 500] }])");
  EXPECT_THAT(match.story(OutcomeType::end), ElementsAre(EndsWith(" Dot")));
}

TEST(Descent, LonePlayerPlaysOnForDepth) {
  const Played match = Played::judged(R"(pack = "descent"
    ticks = 800
    bare = true
    place = [{ kind = "player", name = "Dot", at = [200, 470] }, { kind = "stair", at = [200, 500] }])");
  EXPECT_THAT(match.ticks(OutcomeType::defeat, "Dot"),
              ElementsAre(match.world(800).match.ended_at.number));
}

}  // namespace
}  // namespace fracas
