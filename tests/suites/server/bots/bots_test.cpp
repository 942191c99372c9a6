#include "server/bots/bots.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <gtest/gtest.h>

#include "server/content/packs.hpp"
#include "shared/sim/queries.hpp"
#include "shared/sim/step.hpp"
#include "tests/support/must.hpp"

namespace fracas {
namespace {

constexpr Ticks longest_test_match = std::chrono::minutes{3};

struct Tally {
  World world;
  Ticks longest_idle{};  // in one spot, without a score
  Vec idle_at;
};

// Player n plays at `levels[n - 1]`.
Tally play_bot_match(const SharedPack& pack, MapId map, const std::vector<BotLevel>& levels,
                     std::uint64_t seed) {
  struct Spot {
    Vec at;
    std::int32_t score = 0;
    Tick since;
  };
  Tally tally{start_match(*pack, {.map = map, .seed = seed}).world};
  World& world = tally.world;
  Bots bots{pack, map, BotLevel::normal, seed};
  std::vector<Event> events;
  for (std::uint32_t number = 1; const BotLevel level : levels) {
    bots.set_level(PlayerId{number}, level);
    events.push_back({PlayerId{number}, Join{bot_name(number), Controller::bot}});
    ++number;
  }
  std::map<PlayerId, Spot> spots;
  while (!is_over(world) && world.tick < Tick{} + longest_test_match) {
    bots.think(world, events);
    step(world, *pack, events);
    events.clear();
    for (const Player& player : world.players) {
      const Entity& body = character_of(world, player);
      Spot& spot = spots[player.id];
      const bool moved = squared(body.position - spot.at) > squared(pack->view.x / 16);
      if (moved || !in_play(body) || player.score != spot.score) {
        spot = {body.position, player.score, world.tick};
      }
      if (world.tick - spot.since > tally.longest_idle) {
        tally.longest_idle = world.tick - spot.since;
        tally.idle_at = spot.at;
      }
    }
  }
  return tally;
}

class BotsInPack : public testing::TestWithParam<const char*> {
 protected:
  static SharedPack pack() { return must(open_pack({GetParam()})).pack; }
};

TEST_P(BotsInPack, HardBeatsEasy) {
  const SharedPack rules = pack();
  int won_by_hard = 0;
  for (std::uint32_t seed = 0; seed < 6; ++seed) {
    std::vector levels{BotLevel::easy, BotLevel::hard};
    if (seed % 2 == 1) std::ranges::reverse(levels);
    const MapId map = rules->rotation[seed % rules->rotation.size()];
    const World world = play_bot_match(rules, map, levels, seed).world;
    const Player& easy = world.players[seed % 2];
    const Player& hard = world.players[1 - seed % 2];
    const bool has_winner = world.match.winner != PlayerId::none;
    if (has_winner ? world.match.winner == hard.id : hard.score > easy.score) ++won_by_hard;
  }
  EXPECT_GE(won_by_hard, 5);
}

TEST_P(BotsInPack, NoneStaysStuckAndAllScore) {
  const SharedPack rules = pack();
  for (const MapId map : rules->rotation) {
    SCOPED_TRACE((*rules)[map].name);
    const Tally tally =
        play_bot_match(rules, map, {BotLevel::easy, BotLevel::normal, BotLevel::hard}, 11);
    EXPECT_LT(tally.longest_idle.count(), 20 * ticks_per_second)
        << "at " << to_pixels(tally.idle_at.x) << ", " << to_pixels(tally.idle_at.y);
    for (const Player& player : tally.world.players) EXPECT_GT(player.score, 0);
  }
}

INSTANTIATE_TEST_SUITE_P(BuiltIn, BotsInPack,
                         testing::Values("arena", "witch", "orchard", "invaders", "descent",
                                         "trail"),
                         [](const auto& test) { return std::string{test.param}; });

TEST(Bots, EachHasItsOwnName) {
  std::set<std::string> names;
  for (std::uint32_t number = 0; number < 1000; ++number) names.insert(bot_name(number));
  EXPECT_EQ(names.size(), 1000U);
}

}  // namespace
}  // namespace fracas
