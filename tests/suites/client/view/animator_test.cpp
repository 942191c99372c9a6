#include "client/view/animator.hpp"

#include <gmock/gmock.h>

#include "client/view/emitter.hpp"
#include "client/view/tags.hpp"
#include "client/view/tiles.hpp"
#include "tests/suites/client/view/studio.hpp"

namespace fracas::view {
namespace {

int frame_shown(const FrameContext& frame) {
  const KindId kind = frame.pack.player_kind;
  return frame_for(frame.art[kind].sprite, frame.pack[kind], *frame.hero, frame.now);
}

std::vector<Footfall::Type> footfalls_after(Studio& studio, bool grounded, double fall) {
  studio.hero().flags = grounded ? EntityFlags::grounded : EntityFlags{};
  studio.hero().velocity.y = from_pixels(fall);
  std::vector<Footfall::Type> types;
  for (const Footfall& each : studio.shoot({}, 10).animator.footfalls()) types.push_back(each.type);
  return types;
}

TEST(Animation, FollowsMotionAndFallsBackToIdle) {
  Studio studio;
  const int first = frame_shown(studio.shoot());
  EXPECT_EQ(frame_shown(studio.shoot({}, 10)), 1 - first);
  studio.hero().velocity = pixels(3, 0);
  EXPECT_EQ(frame_shown(studio.shoot()), 2);
  studio.hero().flags = {};
  studio.hero().velocity.y = pixels(-5);
  EXPECT_EQ(frame_shown(studio.shoot()), 3);
  studio.hero().velocity.y = pixels(5);
  EXPECT_LE(frame_shown(studio.shoot()), 1) << "the sheet has no `fall`";
}

TEST(Animation, TheFaceCriesForTheHurtTimeAfterAHit) {
  Studio studio;
  EXPECT_EQ(frame_shown(studio.shoot({{.type = OutcomeType::hit, .target = studio.party(ann)}})),
            4);
  EXPECT_EQ(frame_shown(studio.shoot({}, 59)), 4);
  EXPECT_LE(frame_shown(studio.shoot()), 1);
}

TEST(Animation, AFormationFlipsWithItsStepsAndNotWithTheClock) {
  Studio studio;
  studio.hero().set_if(true, EntityFlags::marching);
  studio.hero().strides = 7;
  EXPECT_EQ(frame_shown(studio.shoot()), 1);
  EXPECT_EQ(frame_shown(studio.shoot({}, 10)), 1);
  studio.hero().strides = 8;
  EXPECT_EQ(frame_shown(studio.shoot()), 0);
}

TEST(Animation, OnlyTheInvincibleBlinkAndDoSoEveryFiveTicks) {
  std::string shown;
  for (int tick = 100; tick < 120; ++tick) {
    shown += blinks_out({.flags = EntityFlags::invincible}, tick) ? '.' : '#';
    EXPECT_FALSE(blinks_out({}, tick));
  }
  EXPECT_EQ(shown, "#####.....#####.....");
}

TEST(Animator, AGridStepGlidesEvenlyAndARespawnDoesNot) {
  Studio studio({.motion = "step = { interval = 8 }"});
  studio.shoot();
  studio.hero().position.x += pixels(16);
  for (int tick = 1; tick <= 8; ++tick)
    EXPECT_NEAR(studio.shoot().hero->at.x, 160 + 2 * tick, 1e-6);
  EXPECT_FALSE(studio.shoot().hero->moving);
  studio.hero().position.x = pixels(208);
  EXPECT_EQ(studio.shoot({{.type = OutcomeType::spawn, .actor = studio.party(ann)}}).hero->at.x,
            208);
}

TEST(Animator, ReadsJumpsAndLandingsFromMotion) {
  using enum Footfall::Type;
  using testing::ElementsAre;
  Studio studio;
  EXPECT_THAT(footfalls_after(studio, true, 0), ElementsAre());
  EXPECT_THAT(footfalls_after(studio, false, -10), ElementsAre(jump));
  EXPECT_THAT(footfalls_after(studio, false, -2), ElementsAre());
  EXPECT_THAT(footfalls_after(studio, false, -10), ElementsAre(air_jump));
  EXPECT_THAT(footfalls_after(studio, false, 9), ElementsAre());
  EXPECT_THAT(footfalls_after(studio, true, 0), ElementsAre(landing));
  EXPECT_LT(studio.shoot().hero->stretch.y, 0.9);
  EXPECT_THAT(footfalls_after(studio, false, 1), ElementsAre()) << "walking off a ledge";
}

TEST(Animator, WhatIsDefeatedAheadOfTheSceneFallsAtOnceAndWhereItWasSeen) {
  Studio studio;
  const Party snail{studio.place("giant-snail", {100, 80}).id, studio.kind("giant-snail")};
  const Outcome defeat{.type = OutcomeType::defeat, .target = snail, .at = pixels(130, 80)};
  studio.shoot();
  studio.shoot({defeat});
  EXPECT_EQ(studio.animator.place_of(defeat).x, 100);
  EXPECT_EQ(studio.animator.find(snail.entity), nullptr);
  studio.shoot({{.type = OutcomeType::spawn, .actor = snail}});
  EXPECT_NE(studio.animator.find(snail.entity), nullptr);
}

TEST(Animator, ForgetsTheAbsentEvenWhileTimeStandsStill) {
  Studio studio;
  Outcomes hits(1000, {.type = OutcomeType::hit});
  for (std::uint32_t next = 2; next < 3 * max_absent_histories;) {
    for (Outcome& hit : hits) hit.target.entity = EntityId{next++};
    ASSERT_NE(studio.shoot(hits, 0).hero, nullptr);
    ASSERT_LE(studio.animator.remembered(), max_absent_histories + 1);
  }
}

TEST(Animator, KnockbackIsNoJump) {
  Studio studio;
  studio.shoot();
  studio.hero().flags = {};
  studio.hero().velocity.y = pixels(-10);
  EXPECT_TRUE(studio.shoot({{.type = OutcomeType::hit, .target = studio.party(ann)}})
                  .animator.footfalls()
                  .empty());
}

TEST(Reactions, OnlyOnesOwnWoundShakesTheScreen) {
  Studio studio;
  Effects effects;
  Random random;
  const auto hit = [&](PlayerId target, Vec at) {
    const Outcome outcome{.type = OutcomeType::hit, .target = studio.party(target), .at = at};
    return Emitter(studio.shoot({outcome}), effects, random).emit_all();
  };
  EXPECT_EQ(hit(bob, pixels(1500, 80)), 0);
  EXPECT_EQ(effects.count(), 0) << "out of sight";
  EXPECT_EQ(hit(bob, pixels(100, 80)), 0);
  EXPECT_GT(effects.count(), 0);
  EXPECT_GT(hit(ann, pixels(100, 80)), 0);
}

TEST(Reactions, InACrowdOthersMakeLessOfAShowAndOneselfNoLess) {
  Studio studio;
  const auto effects_of = [&](PlayerId target, float crowding) {
    FrameContext frame = studio.shoot({{.type = OutcomeType::hit, .target = studio.party(target)}});
    frame.crowding = crowding;
    Effects effects;
    Random random;
    std::ignore = Emitter(frame, effects, random).emit_all();
    return effects.count();
  };
  EXPECT_LT(effects_of(bob, 1), effects_of(bob, 0));
  EXPECT_EQ(effects_of(ann, 1), effects_of(ann, 0));
}

TEST(Reactions, AFloodOfOutcomesStaysBoundedAndEnds) {
  Studio studio;
  Effects effects;
  Random random;
  const Outcome defeat{
      .type = OutcomeType::defeat, .target = studio.party(bob), .at = pixels(9, 9)};
  EXPECT_EQ(Emitter(studio.shoot(Outcomes(5000, defeat)), effects, random).emit_all(), 0);
  EXPECT_EQ(effects.count(), max_effects);
  effects.advance(2 * ticks_per_second);
  EXPECT_EQ(effects.count(), 0);
}

TEST(PickHint, NamesTheNearestItemThatNeedsAPick) {
  Studio studio;
  studio.place("apple", {160, 80});
  studio.place("shell", {185, 80});
  EXPECT_EQ(item_to_pick(studio.shoot()), nullptr);
  studio.place("shell", {183, 80});
  const EntityId nearest = studio.place("shell", {150, 80}).id;
  const AnimatedEntity* item = item_to_pick(studio.shoot());
  ASSERT_NE(item, nullptr);
  EXPECT_EQ(item->state->id, nearest);
}

TEST(Crumbling, ACellShakesVanishesAndRegrows) {
  const Rules rules{.crumble_after = Ticks{30}, .crumble_regrow = Ticks{180}};
  const Crumble crumble{.falls_at = Tick{100}};
  EXPECT_GT(length_of(pose_of(crumble, rules, 91).shift), 0);
  EXPECT_EQ(pose_of(crumble, rules, 99).opacity, 1);
  EXPECT_LT(pose_of(crumble, rules, 120).opacity, 0.2);
  EXPECT_LT(pose_of(crumble, rules, 260).opacity, 0.2);
  EXPECT_EQ(pose_of(crumble, rules, 280).opacity, 1);
  EXPECT_EQ(pose_of(crumble, rules, 280).scale, 1);
}

}  // namespace
}  // namespace fracas::view
