#include "shared/wire/connection_table.hpp"

#include <map>

#include <gtest/gtest.h>

#include "shared/sim/random.hpp"

namespace fracas {
namespace {

TEST(ConnectionTable, AgreesWithAnOrderedMapThroughCollisionsAndGrowth) {
  Random random{1};
  ConnectionTable<int> table;
  std::map<ConnectionId, int> expected;
  // Few distinct low bits, at the end of the array, so that runs are long and wrap around.
  const auto any_id = [&] {
    return ConnectionId{random.below(40U) << 12 | (4093 + random.below(3U))};
  };
  for (int turn = 0; turn < 20'000; ++turn) {
    if (const ConnectionId id = any_id(); random.below(2) == 0) {
      table.set(id, expected[id] = turn);
    } else {
      table.erase(id);
      expected.erase(id);
    }
    const ConnectionId asked = any_id();
    const int* found = table.find(asked);
    ASSERT_EQ(found ? *found : -1, expected.contains(asked) ? expected[asked] : -1) << turn;
  }
  EXPECT_EQ(table.ids().size(), expected.size());
  EXPECT_EQ(table.find(ConnectionId::none), nullptr);
}

}  // namespace
}  // namespace fracas
