#include "shared/geometry/spatial_grid.hpp"

#include <algorithm>

#include <gtest/gtest.h>

#include "shared/sim/random.hpp"

namespace fracas {
namespace {

Box random_box(Random& random, Fixed largest) {
  const Vec at{random.between(pixels(-900), pixels(900)),
               random.between(pixels(-900), pixels(900))};
  return box_around(at, {random.between(hair, largest), random.between(hair, largest)});
}

TEST(SpatialGrid, FindsEachOverlappingBoxExactlyOnce) {
  SpatialGrid grid;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    SCOPED_TRACE(seed);
    Random random{seed};
    std::vector<SpatialGrid::Item> items;
    items.reserve(seed);
    for (std::uint32_t index = 0; index < seed; ++index) {
      items.push_back({random_box(random, pixels(index % 9 == 0 ? 400 : 20)), index});
    }
    grid.rebuild(items);
    for (int query = 0; query < 20; ++query) {
      const Box area = random_box(random, pixels(300));
      std::vector<std::uint32_t> expected;
      for (const auto& [box, index] : items) {
        if (overlap(box, area)) expected.push_back(index);
      }
      std::vector<std::uint32_t> found;
      grid.query(area, [&](std::uint32_t index) { found.push_back(index); });
      std::ranges::sort(found);
      ASSERT_EQ(found, expected);

      std::vector<std::uint64_t> marked(4);
      grid.mark(area, marked);
      for (const std::uint32_t index : expected)
        marked[index / 64] ^= std::uint64_t{1} << (index % 64);
      ASSERT_EQ(marked, std::vector<std::uint64_t>(4));
    }
  }
}

}  // namespace
}  // namespace fracas
