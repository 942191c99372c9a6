#include "shared/geometry/angle.hpp"

#include <cmath>
#include <numbers>

#include <gtest/gtest.h>

namespace fracas {
namespace {

TEST(Angle, AxesAreExactAndAnglesWrap) {
  EXPECT_EQ(along(degrees(0), pixels(10)), pixels(10, 0));
  EXPECT_EQ(along(degrees(90), pixels(10)), pixels(0, 10));
  EXPECT_EQ(along(degrees(-180), pixels(10)), pixels(-10, 0));
  EXPECT_EQ(along(degrees(630), pixels(10)), pixels(0, -10));
}

TEST(Angle, EveryAngleAgreesWithTrigonometryAndMirrors) {
  for (std::int32_t tenths = 0; tenths < full_turn; ++tenths) {
    const Vec vector = along({tenths}, pixels(1000));
    ASSERT_NEAR(to_pixels(vector.x), 1000 * std::cos(tenths * std::numbers::pi / 1800), 0.002);
    ASSERT_NEAR(to_pixels(vector.y), 1000 * std::sin(tenths * std::numbers::pi / 1800), 0.002);
    ASSERT_EQ(angle_of(vector).tenths, tenths);
    ASSERT_EQ(along({1800 - tenths}, pixels(1000)), (Vec{-vector.x, vector.y}));
  }
}

}  // namespace
}  // namespace fracas
