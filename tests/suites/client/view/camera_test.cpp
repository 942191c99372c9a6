#include "client/view/camera.hpp"

#include <gtest/gtest.h>

#include "client/view/canvas.hpp"
#include "client/view/hud.hpp"
#include "shared/sim/queries.hpp"
#include "shared/sim/random.hpp"
#include "shared/sim/view_margin.hpp"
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
    return camera.follow(*studio.pack, studio.scene, {.focus = {focus, 80}}, {1280, 640}, elapsed)
        .centre()
        .x;
  }

  Studio studio;
};

TEST_F(CameraTest, GlidesTheSameWayAtAnyFrameRate) {
  Camera slow;
  Camera fast;
  EXPECT_EQ(centre_after(slow, 500, {}), 500);
  EXPECT_EQ(centre_after(fast, 500, {}), 500);
  const double reached = centre_after(slow, 515, milliseconds{100});
  EXPECT_GT(reached, 503);
  EXPECT_LT(reached, 513.5);
  for (int i = 0; i < 19; ++i) centre_after(fast, 515, milliseconds{5});
  EXPECT_NEAR(centre_after(fast, 515, milliseconds{5}), reached, 0.3);
}

TEST_F(CameraTest, JumpsToAFarFocusAndStaysInsideTheMap) {
  Camera camera;
  EXPECT_EQ(centre_after(camera, 0, {}), 160);
  EXPECT_EQ(centre_after(camera, 1590, milliseconds{1}), 1440);
}

TEST_F(CameraTest, LeadsALittleTowardThePointerAndComesToRest) {
  Camera camera;
  const Framing framing{.focus = {500, 80}, .aim = aim_of({1280, 320}, {1280, 640})};
  const auto lead_after = [&](milliseconds elapsed) {
    return camera.follow(*studio.pack, studio.scene, framing, {1280, 640}, elapsed).centre().x -
           500;
  };
  const double settled = lead_after(milliseconds{3000});
  EXPECT_GT(settled, 320 / 40);
  EXPECT_LT(settled, 320 / 16);
  EXPECT_EQ(lead_after(milliseconds{3000}), settled);
  EXPECT_EQ(length_of(aim_of({640, 320}, {1280, 640})), 0);
}

TEST(Camera, KeepsAPlayerInAnyCornerOfTheMapClearOfTheHud) {
  const Studio studio({.rows = 40});
  for (const Point corner : {Point{6, 6}, {1594, 6}, {6, 634}, {1594, 634}}) {
    const Framing framing{.focus = corner, .clear = clear_of_hud({1280, 720}, 1)};
    const Spot seen =
        Camera{}.follow(*studio.pack, studio.scene, framing, {1280, 720}, {}).to_screen(corner);
    EXPECT_GT(seen.y, 170) << "the feed and the vitals end above that";
    EXPECT_LT(seen.x, 1280 - 230) << "the leaders and the map begin right of that";
    EXPECT_TRUE(grown(*framing.clear, 3).contains(seen));
  }
}

TEST(Camera, StandsStillOverAMapThatItShowsWhole) {
  const Studio studio({.columns = 20});
  const Framing framing{{314, 6}, {1, 0}, clear_of_hud({1280, 720}, 1)};
  const Viewport viewport =
      Camera{}.follow(*studio.pack, studio.scene, framing, {1280, 720}, milliseconds{900});
  EXPECT_EQ(length_of(viewport.corner), 0);
}

TEST(Camera, ShowsNoPartOfTheMapThatTheServerLeavesOut) {
  constexpr std::uint64_t seed = 20;
  SCOPED_TRACE(testing::Message() << "seed " << seed);
  Random random{seed};
  const Studio studio({.columns = 40, .rows = 20});
  const Pack& pack = *studio.pack;
  Camera camera;
  for (int frame = 0; frame < 2000; ++frame) {
    const Point focus{1.0 * random.below(640), 1.0 * random.below(320)};
    camera.jolt(1);
    const Viewport seen = camera.shaken(camera.follow(
        pack, studio.scene, {focus, heading(random.below(7)), clear_of_hud({1280, 720}, 1)},
        {1280, 720}, milliseconds{random.below(300)}));
    const Box sent = grown(view_around(pack, studio.scene.match, vec_of(focus)), view_margin(pack));
    sf::FloatRect shown;
    seen.to_screen(pack.maps[0].terrain.bounds()).intersects(seen.stage, shown);
    for (const Spot corner : corners_of(shown))
      ASSERT_TRUE(grown(seen.to_screen(sent), 1.5F).contains(corner)) << "frame " << frame;
  }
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
