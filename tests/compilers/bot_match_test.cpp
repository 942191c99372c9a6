#include <gtest/gtest.h>

#include "server/bots/bots.hpp"
#include "server/content/packs.hpp"
#include "shared/record/verify.hpp"
#include "shared/sim/queries.hpp"
#include "tests/logs/matches.hpp"
#include "tests/support/process.hpp"

namespace fracas {
namespace {

class BotMatch : public testing::TestWithParam<const char*> {};

TEST_P(BotMatch, RunsToItsEndAndItsLogVerifiesUnderBothCompilers) {
  const ChosenPack chosen = must(open_pack({.pack = GetParam()}));
  const Pack& pack = *chosen.pack;
  Opening state = start_match(pack, {.map = chosen.rotation.front(), .seed = 5});
  const ScratchFolder folder;
  FileRecorder recorder{folder / "bots", chosen.pack, state};
  Bots bots{chosen.pack, chosen.rotation.front(), BotLevel::normal, 5};
  std::vector<Event> events;
  for (std::uint32_t bot = 1; bot <= 3; ++bot) {
    events.push_back({PlayerId{bot}, Join{bot_name(bot), Controller::bot}});
  }
  while (!is_over(state.world) && state.world.tick < Tick{} + std::chrono::minutes{30}) {
    bots.think(state.world, events);
    const Outcomes outcomes = step(state.world, pack, events);
    recorder.scribe().step(events, state.world, outcomes);
    events.clear();
  }
  must(recorder.finish(state.world));

  EXPECT_TRUE(is_over(state.world));
  const Verification verification = must(verify_log(folder / "bots"));
  EXPECT_TRUE(verification.passed());
  EXPECT_EQ(verification.agreed, state.world.tick - Tick{});
  const Finished other = run_program({FRACAS_OTHER_REPLAY, "verify", folder / "bots"});
  EXPECT_EQ(other.status, 0) << other.output << other.errors;
}

INSTANTIATE_TEST_SUITE_P(EachPack, BotMatch,
                         testing::Values("arena", "arena-teams", "witch", "orchard", "invaders",
                                         "descent", "trail"));

}  // namespace
}  // namespace fracas
