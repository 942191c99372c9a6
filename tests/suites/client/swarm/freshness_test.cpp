#include "client/swarm/freshness.hpp"

#include <gtest/gtest.h>

#include "tests/support/logs/matches.hpp"

namespace fracas {
namespace {

using namespace std::chrono_literals;

TEST(Freshness, IsOfThePlayersWhoMoveAndAveragesOverTheNearest) {
  const SharedPack pack = tiny_pack();
  const RoomTick now{600};
  const auto player = [&](std::int32_t x, std::int32_t speed, Ticks age) {
    return EntityVersion{
        {.position = pixels(x, 0), .velocity = pixels(speed, 0), .kind = pack->player_kind},
        now - age};
  };
  std::vector<EntityVersion> entities{player(500, 1, Ticks{60}), player(1, 0, Ticks{300})};
  entities.insert(entities.end(), Freshness::nearest_count, player(-20, 1, Ticks{3}));
  Snapshot snapshot{.room_tick = now, .entities = entities};
  snapshot.match_state.own.emplace();

  Freshness freshness;
  freshness.sample(snapshot, *pack);
  snapshot.room_tick = now + Ticks{6};
  freshness.sample(snapshot, *pack);
  EXPECT_EQ(freshness.of_nearest(), 100ms);
  EXPECT_EQ(freshness.oldest(), 1100ms);
}

}  // namespace
}  // namespace fracas
