#include <gtest/gtest.h>

#include "server/content/packs.hpp"
#include "shared/record/verify.hpp"
#include "shared/sim/queries.hpp"
#include "tests/support/logs/matches.hpp"
#include "tests/support/process.hpp"

namespace fracas {
namespace {

class BotMatch : public testing::TestWithParam<const char*> {};

TEST_P(BotMatch, RunsToItsEndAndItsLogVerifiesUnderBothCompilers) {
  const ChosenPack chosen = must(open_pack({.pack = GetParam()}));
  const ScratchFolder folder;
  const World world = record_bot_match(folder / "bots", chosen.pack, chosen.rotation.front(),
                                       Tick{} + std::chrono::minutes{30});
  EXPECT_TRUE(is_over(world));
  const Verification verification = must(verify_log(folder / "bots"));
  EXPECT_TRUE(verification.passed());
  EXPECT_EQ(verification.agreed, world.tick - Tick{});
  const Finished other = run_program({FRACAS_OTHER_REPLAY, "verify", folder / "bots"});
  EXPECT_EQ(other.status, 0) << other.output << other.errors;
}

INSTANTIATE_TEST_SUITE_P(EachPack, BotMatch,
                         testing::Values("arena", "arena-teams", "witch", "orchard", "invaders",
                                         "descent", "trail", "ctf", "race", "hill", "infection",
                                         "instagib"));

}  // namespace
}  // namespace fracas
