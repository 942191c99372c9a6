// Whole matches of bots in the modes that have a script.
#include <gtest/gtest.h>

#include "server/content/packs.hpp"
#include "server/stats/bot_match.hpp"
#include "tests/support/must.hpp"

namespace fracas {
namespace {

class BotsInMode : public testing::TestWithParam<const char*> {
 protected:
  replay::MapFigures play(MapId map, std::uint32_t bots, std::vector<BotLevel> levels,
                          std::uint64_t seed) const {
    return must(replay::play({pack, map, bots, std::move(levels), seed}, {})).total();
  }

  SharedPack pack = must(open_pack({GetParam()})).pack;
};

TEST_P(BotsInMode, EndAMatchOnEachMapByItsObjective) {
  for (const MapId map : pack->rotation) {
    EXPECT_EQ(play(map, 4, {BotLevel::normal}, 1).decided_early, 1) << (*pack)[map].name;
  }
}

TEST_P(BotsInMode, HardBeatsEasy) {
  std::int64_t won_by_hard = 0;
  for (std::uint32_t seed = 0; seed < 6; ++seed) {
    std::vector levels{BotLevel::easy, BotLevel::hard};
    if (seed % 2 == 1) std::ranges::reverse(levels);
    const MapId map = pack->rotation[seed / 2 % pack->rotation.size()];
    won_by_hard +=
        play(map, pack->rules.teams > 0 ? 4 : 2, levels, seed).wins_by_level[BotLevel::hard];
  }
  EXPECT_GE(won_by_hard, 5);
}

TEST_P(BotsInMode, PlayTheSameMatchFromTheSameSeed) {
  const auto course_of = [&](std::uint64_t seed) {
    const replay::MapFigures match = play(pack->rotation.front(), 4, {BotLevel::normal}, seed);
    return std::pair{match.ticks, match.attacks.damage};
  };
  EXPECT_EQ(course_of(3), course_of(3));
}

INSTANTIATE_TEST_SUITE_P(BuiltIn, BotsInMode,
                         testing::Values("ctf", "race", "hill", "infection", "instagib"),
                         [](const auto& test) { return std::string{test.param}; });

}  // namespace
}  // namespace fracas
