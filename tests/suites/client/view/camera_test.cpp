#include "client/view/camera.hpp"

#include <gtest/gtest.h>

#include "client/view/canvas.hpp"
#include "tests/suites/client/view/studio.hpp"

namespace fracas::view {
namespace {

using std::chrono::milliseconds;

TEST(Viewport, ALargerOrWiderWindowShowsNoMoreOfTheWorld) {
  for (const sf::Vector2u window : {sf::Vector2u(1280, 720), {3440, 1440}, {700, 1900}}) {
    const Viewport viewport = fitted_viewport({100, 50}, {400, 600}, window);
    const Corners stage = corners_of(viewport.stage);
    const Point seen = viewport.to_world(stage[2]) - viewport.to_world(stage[0]);
    EXPECT_NEAR(seen.x, 400, 0.5);
    EXPECT_NEAR(seen.y, 600, 0.5);
    EXPECT_NEAR(centre_of(viewport.stage).x, window.x / 2.0, 0.5);
    EXPECT_NEAR(centre_of(viewport.stage).y, window.y / 2.0, 0.5);
    EXPECT_EQ(std::min(viewport.stage.left, viewport.stage.top), 0);
  }
}

TEST(Viewport, KeepsItsPrecisionFarFromTheOrigin) {
  const Viewport viewport = fitted_viewport({1'400'000, -1'400'000}, {1024, 576}, {1920, 1080});
  const Point point{1'400'123.01, -1'399'900.02};
  EXPECT_LT(length_of(viewport.to_world(viewport.to_screen(point)) - point), 0.001);
}

TEST(Viewport, AWindowOfNoSizeStillMapsToTheWorld) {
  EXPECT_TRUE(std::isfinite(fitted_viewport({}, {320, 160}, {0, 0}).to_world({5, 5}).x));
}

class CameraTest : public testing::Test {
 protected:
  double centre_after(Camera& camera, double focus, milliseconds elapsed) const {
    return camera.follow(*studio.pack, studio.scene, {focus, 80}, {1280, 640}, elapsed).centre().x;
  }

  Studio studio;
};

TEST_F(CameraTest, GlidesTheSameWayAtAnyFrameRate) {
  Camera slow;
  Camera fast;
  EXPECT_EQ(centre_after(slow, 500, {}), 500);
  EXPECT_EQ(centre_after(fast, 500, {}), 500);
  const double reached = centre_after(slow, 600, milliseconds{100});
  EXPECT_GT(reached, 520);
  EXPECT_LT(reached, 590);
  for (int i = 0; i < 19; ++i) centre_after(fast, 600, milliseconds{5});
  EXPECT_NEAR(centre_after(fast, 600, milliseconds{5}), reached, 0.3);
}

TEST_F(CameraTest, JumpsToAFarFocusAndStaysInsideTheMap) {
  Camera camera;
  EXPECT_EQ(centre_after(camera, 0, {}), 160);
  EXPECT_EQ(centre_after(camera, 1590, milliseconds{1}), 1440);
}

TEST_F(CameraTest, ShakeIsLightAndDiesAway) {
  Camera camera;
  const Viewport still = fitted_viewport({}, {320, 160}, {1280, 640});
  for (int i = 0; i < 50; ++i) camera.jolt(1);
  double widest = 0;
  for (int i = 0; i < 60; ++i) {
    centre_after(camera, 160, milliseconds{16});
    widest = std::max(widest, length_of(camera.shaken(still).corner));
  }
  EXPECT_GT(widest, 0.5);
  EXPECT_LT(widest, 4);
  EXPECT_EQ(length_of(camera.shaken(still).corner), 0);
}

}  // namespace
}  // namespace fracas::view
