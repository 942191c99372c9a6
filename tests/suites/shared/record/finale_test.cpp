#include "shared/record/finale.hpp"

#include <gtest/gtest.h>

#include "shared/sim/hash.hpp"
#include "shared/sim/step.hpp"
#include "tests/support/logs/matches.hpp"

namespace fracas {
namespace {

std::string finale_after(RandomMatch& match, int ticks) {
  FinaleRecorder recorder;
  for (int tick = 0; tick < ticks; ++tick) {
    const World before = match.world();
    match.step();
    recorder.record(before, match.events());
  }
  return recorder.finish();
}

TEST(Finale, PlaysTheLastSecondsAgainExactly) {
  for (const auto& [ticks, kept] : {std::pair{1, 1}, {100, 100}, {600, 180}, {601, 121}}) {
    RandomMatch match{tiny_pack(), 6};
    Finale finale = must(read_finale(finale_after(match, ticks), *match.pack()));
    EXPECT_EQ(finale.steps.size(), kept);
    for (const auto& events : finale.steps) step(finale.world, *match.pack(), events);
    EXPECT_EQ(hash_of(finale.world), hash_of(match.world())) << ticks;
  }
}

TEST(Finale, ACrowdHasNone) {
  RandomMatch full{tiny_pack(), max_finale_players};
  EXPECT_FALSE(finale_after(full, 200).empty());
  RandomMatch crowd{tiny_pack(), max_finale_players + 1};
  EXPECT_TRUE(finale_after(crowd, 200).empty());
}

TEST(Finale, OneThatIsCutDoubledOrTooLongIsRefused) {
  RandomMatch match{tiny_pack(), 4};
  const std::string bytes = finale_after(match, 180);
  const std::string steps = bytes.substr(bytes.find(logfile::sync_marker, 1));
  for (const std::string& bad :
       {std::string{}, bytes.substr(0, bytes.size() - 1), bytes + bytes, bytes + steps, steps}) {
    EXPECT_FALSE(read_finale(bad, *match.pack()));
  }
}

}  // namespace
}  // namespace fracas
