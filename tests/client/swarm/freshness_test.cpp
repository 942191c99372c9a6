#include "client/swarm/freshness.hpp"

#include <gtest/gtest.h>

#include "tests/logs/matches.hpp"

namespace fracas {
namespace {

using namespace std::chrono_literals;

TEST(Freshness, IsOfThePlayersWhoMoveAndAveragesOverTheNearest) {
  const Lens lens{tiny_pack()};
  const Beat now{600};
  const auto player = [&](std::int32_t x, std::int32_t speed, Ticks age) {
    return Sighting{
        .kind = lens.pack().player_kind, .since = now - age, .x = x, .velocity_x = speed};
  };
  std::vector<Sighting> sightings{player(500, 1, Ticks{60}), player(1, 0, Ticks{300})};
  sightings.insert(sightings.end(), Freshness::nearest_count, player(-20, 1, Ticks{3}));
  Snapshot snapshot{.beat = now, .sightings = sightings};
  snapshot.facts.own.emplace();

  Freshness freshness;
  freshness.sample(snapshot, lens);
  snapshot.beat = now + Ticks{6};
  freshness.sample(snapshot, lens);
  EXPECT_EQ(freshness.of_nearest(), 100ms);
  EXPECT_EQ(freshness.oldest(), 1100ms);
}

}  // namespace
}  // namespace fracas
