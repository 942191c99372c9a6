#include "shared/geometry/shape.hpp"

#include <cmath>

#include <gtest/gtest.h>

#include "shared/sim/random.hpp"

namespace fracas {
namespace {

const Shape ten_square = rectangle({{}, {}, pixels(10), pixels(10)});
const Shape five_circle = circle({}, pixels(5));

TEST(Shape, ShapesThatOnlyTouchDoNotCollide) {
  const Vec closer{-hair, {}};
  for (const auto& [first, second] : {std::pair{ten_square, ten_square + pixels(10, 3)},
                                      {ten_square, five_circle + pixels(15, 5)},
                                      {ten_square, five_circle + pixels(13, 14)},
                                      {five_circle, five_circle + pixels(6, 8)}}) {
    EXPECT_FALSE(overlap(first, second));
    EXPECT_FALSE(sweep(second, {}, first));
    EXPECT_TRUE(overlap(first, second + closer));
    EXPECT_TRUE(sweep(second, closer, first));
  }
}

TEST(Shape, GrazingPastIsNoCollision) {
  EXPECT_FALSE(sweep(five_circle + pixels(-50, -5), pixels(100, 0), ten_square));
  EXPECT_FALSE(sweep(five_circle + pixels(-50, 10), pixels(100, 0), five_circle));
  EXPECT_FALSE(sweep(ten_square + pixels(-50, 10), pixels(100, 0), ten_square));
}

TEST(Shape, TheFastestBulletMeetsTheThinnestWall) {
  const Shape wall = rectangle({pixels(256), pixels(-9), pixels(256) + hair, pixels(9)});
  const auto entry = sweep(circle({}, hair), {top_speed, {}}, wall);
  ASSERT_TRUE(entry);
  EXPECT_NEAR(entry->parts, TimeOfImpact::whole / 2.0, 1);
}

TEST(Shape, ShapesAtOppositeEndsOfTheWorldDoNotOverflow) {
  const Vec corner{farthest, farthest};
  EXPECT_FALSE(overlap(five_circle + corner, five_circle + -corner));
  EXPECT_TRUE(sweep(five_circle + corner, pixels(-20, 0), five_circle + (corner - pixels(20, 0))));
}

Shape random_shape(Random& random) {
  const Vec at{random.between(pixels(-60), pixels(60)), random.between(pixels(-60), pixels(60))};
  const Vec reach{random.between(hair, pixels(30)), random.between(hair, pixels(30))};
  return random.below(2) == 0 ? circle(at, reach.x) : rectangle(box_around(at, reach));
}

// In units, by another method than the one under test. Below zero where they overlap.
double gap_between(const Shape& mover, Vec motion, double time, const Shape& target) {
  const auto apart = [&](Fixed Box::* low, Fixed Box::* high, Fixed way) {
    return std::max((target.core.*low - mover.core.*high).units - way.units * time,
                    (mover.core.*low - target.core.*high).units + way.units * time);
  };
  const double x = apart(&Box::left, &Box::right, motion.x);
  const double y = apart(&Box::top, &Box::bottom, motion.y);
  return (x > 0 && y > 0 ? std::hypot(x, y) : std::max(x, y)) -
         (mover.radius + target.radius).units;
}

TEST(Shape, SweepsAgreeWithBruteForce) {
  constexpr int samples = 1024;
  int hits = 0;
  for (std::uint64_t seed = 0; seed < 4000; ++seed) {
    SCOPED_TRACE(seed);
    Random random{seed};
    const Shape mover = random_shape(random);
    const Shape target = random_shape(random);
    const Vec motion{random.between(pixels(-150), pixels(150)),
                     seed % 4 == 0 ? Fixed{} : random.between(pixels(-150), pixels(150))};
    int first = 0;
    while (first <= samples && gap_between(mover, motion, 1.0 * first / samples, target) >= 0)
      ++first;

    const std::optional<TimeOfImpact> entry = sweep(mover, motion, target);
    ASSERT_EQ(overlap(mover, target), first == 0);
    ASSERT_TRUE(entry || first > samples);
    if (!entry) continue;
    ++hits;
    const double time = 1.0 * entry->parts / TimeOfImpact::whole;
    ASSERT_LE(time, 1.0 * first / samples);
    if (first > 0) {
      ASSERT_NEAR(gap_between(mover, motion, time, target), 0, 2);
    }
  }
  EXPECT_GT(hits, 500);
}

}  // namespace
}  // namespace fracas
