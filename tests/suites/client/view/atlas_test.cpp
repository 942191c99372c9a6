#include <gtest/gtest.h>

#include "client/view/bitmap.hpp"
#include "client/view/rectangle_packer.hpp"
#include "shared/sim/random.hpp"

namespace fracas::view {
namespace {

TEST(RectanglePacker, NeverOverlapOrLeaveTheirAreaAndUseMostOfIt) {
  constexpr std::uint64_t seed = 20;
  SCOPED_TRACE(testing::Message() << "seed " << seed);
  Random random{seed};
  const sf::IntRect area{100, 200, 1024, 1024};
  RectanglePacker shelves(area);
  std::vector<sf::IntRect> taken;
  int used = 0;
  for (int i = 0; i < 3000; ++i) {
    const sf::Vector2i size{1 + random.below(70), 1 + random.below(70)};
    const auto corner = shelves.place(size);
    if (!corner) continue;
    const sf::IntRect place(*corner, size);
    ASSERT_TRUE(area.contains(*corner) && area.contains(*corner + size - sf::Vector2i(1, 1)));
    ASSERT_TRUE(
        std::ranges::none_of(taken, [&](const auto& old) { return old.intersects(place); }));
    taken.push_back(place);
    used += size.x * size.y;
  }
  EXPECT_GT(used, area.width * area.height * 7 / 10);
  EXPECT_FALSE(shelves.place({70, 70}));
  shelves.clear();
  EXPECT_TRUE(shelves.place({1024, 1024}));
}

TEST(Bitmap, ACropRepeatsTheEdgeBeyondTheImage) {
  const Bitmap ramp({2, 1},
                    [](int x, int /*y*/) { return Texel{static_cast<std::uint8_t>(x + 1)}; });
  const Bitmap padded = cropped(ramp, {-1, -1, 4, 3});
  EXPECT_EQ(padded.at(0, 0)[0], 1);
  EXPECT_EQ(padded.at(3, 2)[0], 2);
}

TEST(Bitmap, HalvingLendsNoColourFromClearPixels) {
  const Bitmap edge({2, 2}, [](int x, int /*y*/) {
    return premultiplied(x == 0 ? Texel{255, 0, 0, 255} : Texel{0, 255, 0, 0});
  });
  EXPECT_EQ(halved(edge).at(0, 0), (Texel{128, 0, 0, 128}));
}

}  // namespace
}  // namespace fracas::view
