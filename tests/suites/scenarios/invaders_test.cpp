#include "tests/suites/scenarios/played.hpp"

namespace fracas {
namespace {

using testing::ElementsAre;
using testing::EndsWith;
using testing::IsEmpty;
using testing::SizeIs;

std::string invader(int number) { return fmt::format("invader-{}", number); }

// Takes out the invaders from `first` to `last` at a tick.
std::string removal(int first, int last, int tick) {
  std::string toml;
  for (int number = first; number <= last; ++number) {
    toml += fmt::format("[[remove]]\ntick = {}\nname = '{}'\n", tick, invader(number));
  }
  return toml;
}

std::string invasion(int ticks, std::string_view more = "") {
  return fmt::format("pack = 'invaders'\nticks = {}\n{}", ticks, more);
}

TEST(Invaders, MarchAsTheirTableSays) {
  const Played match = Played::text(invasion(1265));
  const auto both = [&](int tick) {
    return std::pair{match.moved("invader-0", 0, tick), match.moved("invader-54", 0, tick)};
  };
  EXPECT_EQ(both(1), std::pair(Spot(2, 0), Spot(0, 0)));
  EXPECT_EQ(both(55), std::pair(Spot(2, 0), Spot(2, 0)));
  EXPECT_EQ(both(605), std::pair(Spot(22, 0), Spot(22, 0)));
  EXPECT_EQ(both(606), std::pair(Spot(20, 2), Spot(22, 0)));
  EXPECT_EQ(both(1265), std::pair(Spot(2, 4), Spot(2, 4)));
}

TEST(Invaders, StandInFiveRowsOfElevenNumberedFromTheBottomLeft) {
  const Played match = Played::text(invasion(0));
  const std::vector<std::string> from_the_bottom{"octopus", "octopus", "crab", "crab", "squid"};
  for (int number = 0; number < 55; ++number) {
    const Entity member = match.one(invader(number), 0);
    EXPECT_EQ(match.pack()[member.kind].name,
              from_the_bottom[static_cast<std::size_t>(number / 11)]);
    EXPECT_EQ(member.position - match.one("invader-0", 0).position,
              pixels(16 * (number % 11), -16 * (number / 11)));
  }
  EXPECT_THAT(match.all("invader-55", 0), IsEmpty());
}

TEST(Invaders, ExactlyOneMovesAndFlipsItsFrameEachTick) {
  const Played match = Played::text(invasion(110));
  for (int tick = 1; tick <= 110; ++tick) {
    for (int number = 0; number < 55; ++number) {
      const std::string name = invader(number);
      const int turns = number == (tick - 1) % 55 ? 1 : 0;
      ASSERT_EQ(match.moved(name, tick - 1, tick), Spot(2 * turns, 0)) << name << " at " << tick;
      ASSERT_EQ(match.one(name, tick).strides - match.one(name, tick - 1).strides, turns);
    }
  }
}

TEST(Invaders, ThinnedFormationMarchesFasterAndStillReversesAfterElevenSweeps) {
  const Played match = Played::text(invasion(115, removal(0, 9, 1) + removal(15, 54, 1)));
  EXPECT_EQ(match.moved("invader-10", 0, 1), Spot(2, 0));
  EXPECT_EQ(match.moved("invader-14", 0, 55), Spot(22, 0));
  EXPECT_EQ(match.moved("invader-10", 0, 56), Spot(20, 2));
  EXPECT_EQ(match.moved("invader-14", 0, 115), Spot(2, 4));
}

TEST(Invaders, SweepEndsEarlyWhenThoseStillToMoveAreGone) {
  const Played match = Played::text(invasion(606, removal(54, 54, 605)));
  EXPECT_EQ(match.moved("invader-53", 0, 605), Spot(22, 0));
  EXPECT_EQ(match.moved("invader-0", 0, 605), Spot(20, 2));
}

TEST(Invaders, LosingOneThatHasMovedCostsNobodyItsTurn) {
  const Played match = Played::text(invasion(56, removal(0, 2, 4)));
  EXPECT_EQ(match.moved("invader-3", 0, 4), Spot(2, 0));
  EXPECT_EQ(match.moved("invader-54", 0, 55), Spot(2, 0));
  EXPECT_EQ(match.moved("invader-3", 0, 56), Spot(4, 0));
}

TEST(Invaders, LastOneMovesEveryTick) {
  const Played match = Played::text(invasion(23, removal(1, 54, 1)));
  EXPECT_EQ(match.moved("invader-0", 0, 11), Spot(22, 0));
  EXPECT_EQ(match.moved("invader-0", 0, 12), Spot(20, 2));
  EXPECT_EQ(match.moved("invader-0", 0, 23), Spot(2, 4));
}

TEST(Invaders, LaserStartsJustBelowItsInvaderAndFallsAPixelATick) {
  const Played match = Played::text(invasion(200));
  const auto shot = std::ranges::find(match.outcomes(), OutcomeType::use, &Outcome::type);
  ASSERT_NE(shot, match.outcomes().end());
  const int tick = shot->tick.number;
  const Vec gap = match.one("invader-laser", tick).position - shot->at;
  const Fixed underside = match.pack()[shot->actor.kind].hitbox.bounds().bottom;
  EXPECT_EQ(gap.x, Fixed{});
  EXPECT_GT(gap.y, underside);
  EXPECT_LT(gap.y, underside + pixels(8));
  EXPECT_EQ(match.moved("invader-laser", tick, tick + 10), Spot(0, 10));
}

TEST(Invaders, CannonMovesOnlySidewaysAndFiresUpward) {
  const Played match = Played::text(R"(pack = "invaders"
    ticks = 60
    bare = true
    place = [{ kind = "player", name = "Ada", at = [100, 160] }, { kind = "player", name = "Bo", at = [200, 160] },
             { kind = "crab", at = [200, 60] }]
    input = [{ tick = 1, player = "Ada", move = [-1, -1] }, { tick = 1, player = "Bo", attack = "laser", aim = 0 }])");
  EXPECT_LT(match.moved("Ada", 0, 20).first, 0);
  EXPECT_EQ(match.moved("Ada", 0, 20).second, 0);
  EXPECT_THAT(match.story(OutcomeType::defeat), ElementsAre(EndsWith("Bo>crab")));
}

TEST(Invaders, ClearedFormationBringsTheNext) {
  const Played match = Played::text(invasion(400, removal(0, 54, 10)));
  EXPECT_THAT(match.all("invader-0", 10), IsEmpty());
  EXPECT_THAT(match.ticks(OutcomeType::spawn, "invader-0"), ElementsAre(0, testing::Ge(10)));
  EXPECT_THAT(match.all("invader-54", 400), SizeIs(1));
}

TEST(Invaders, MatchIsLostWhenOneLands) {
  const Played match = Played::judged(invasion(600, removal(1, 54, 1)));
  const int end = match.world(600).match.ended_at.number;
  ASSERT_EQ(match.world(600).match.verdict, Verdict::lost);
  const Fixed ground =
      *match.pack().formations.front().lands_at - match.kind("octopus").hitbox.bounds().bottom;
  EXPECT_LE(match.one("invader-0", end - 1).position.y, ground);
  EXPECT_GT(match.one("invader-0", end).position.y, ground);
}

}  // namespace
}  // namespace fracas
