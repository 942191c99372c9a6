#include "shared/record/recovery.hpp"

#include <gmock/gmock.h>

#include "shared/record/log_disk.hpp"
#include "shared/record/verify.hpp"
#include "tests/support/folders.hpp"
#include "tests/support/logs/matches.hpp"

namespace fracas {
namespace {

class Recovery : public testing::Test {
 protected:
  // Leaves the log as a crash would while the block of that tick was being written.
  std::string crash_at(int tick) const {
    std::string bytes = bytes_of(log);
    bytes.resize(block_of(bytes, tick).end() - 5);
    folder.write(log.filename(), bytes);
    return bytes;
  }

  // Plays on for a second, with nobody at the controls.
  Verification resume(Restored restored) {
    const auto recorder = disk.recorder({}, find_unfinished_logs(folder.path()).logs.at(0));
    recorder->resume(restored.pack, restored.world);
    for (int tick = 0; tick < 60; ++tick) {
      const Outcomes outcomes = step(restored.world, *restored.pack, {});
      recorder->record({}, restored.world, outcomes);
    }
    recorder->finish(restored.world);
    disk.drain();
    EXPECT_TRUE(must(restore_match(log)).world == restored.world);
    EXPECT_TRUE(find_unfinished_logs(folder.path()).logs.empty());
    return must(verify_log(log));
  }

  ScratchFolder folder;
  std::filesystem::path log = folder / "match.fracaslog";
  PlayedMatch played = record_match(log, 700);
  LogDisk disk{{.folder = folder.path(), .reserve_bytes = 0}};
};

TEST_F(Recovery, CrashedMatchCarriesOnFromItsLastWholeBlockAndKeepsEveryByte) {
  const std::string crashed = crash_at(661);
  const Restored restored = must(restore_match(log));
  EXPECT_TRUE(restored.world == played.worlds[660]);
  EXPECT_EQ(restored.lost, Ticks{});

  const Verification verification = resume(restored);
  EXPECT_TRUE(verification.passed());
  EXPECT_EQ(verification.agreed, Ticks{720});
  EXPECT_TRUE(bytes_of(log).starts_with(crashed));
}

TEST_F(Recovery, UnderOtherRulesItCarriesOnFromTheKeyframeAndReportsThePlayLost) {
  played = record_under_other_rules(log, 700);
  crash_at(661);
  const Restored restored = must(restore_match(log));
  EXPECT_TRUE(restored.world == played.worlds[600]);
  EXPECT_EQ(restored.lost, Ticks{60});
  EXPECT_THAT(restored.cause, testing::HasSubstr("rules version"));

  const Verification verification = resume(restored);
  EXPECT_FALSE(verification.divergence);
  EXPECT_FALSE(verification.damaged());
  EXPECT_EQ(verification.flaws.back().type, logfile::Flaw::Type::replaced);
}

TEST_F(Recovery, AfterACleanStopNothingIsLostEvenUnderOtherRules) {
  played = record_under_other_rules(log, 655);
  const Restored restored = must(restore_match(log));
  EXPECT_TRUE(restored.world == played.worlds.back());
  EXPECT_EQ(restored.lost, Ticks{});
}

TEST_F(Recovery, DamagedKeyframeIsPassedOverForTheStepsThatLeadToIt) {
  std::string bytes = bytes_of(log);
  bytes[block_of(bytes, 700, logfile::BlockType::keyframe).end() - 9] ^= 1;
  folder.write(log.filename(), bytes);
  EXPECT_TRUE(must(restore_match(log)).world == played.worlds[700]);
}

TEST_F(Recovery, DamagedStepsCostThePlayThatFollowsThem) {
  std::string bytes = bytes_of(log);
  bytes[block_of(bytes, 625).end() - 9] ^= 1;
  folder.write(log.filename(), bytes);
  const Restored restored = must(restore_match(log, Tick{690}));
  EXPECT_TRUE(restored.world == played.worlds[624]);
  EXPECT_EQ(restored.lost, Ticks{66});
  EXPECT_THAT(restored.cause, testing::HasSubstr("damaged"));
}

TEST_F(Recovery, AnyTickCanBeTakenOverAndTheOriginalStaysAsItIs) {
  const std::string before = bytes_of(log);
  const Restored restored = must(restore_match(log, Tick{333}));
  EXPECT_TRUE(restored.world == played.worlds[333]);
  const auto recorder = disk.recorder({});
  recorder->begin(restored.pack, restored.world, {});
  recorder->finish(restored.world);
  disk.drain();
  EXPECT_TRUE(must(verify_log(recorder->path())).passed());
  EXPECT_EQ(bytes_of(log), before);
  EXPECT_FALSE(restore_match(log, Tick{701}));
}

TEST_F(Recovery, FindsSuspendedLogsButNotThoseBeingWrittenOrFinished) {
  RandomMatch match{tiny_pack(), 1};
  const auto recorder = disk.recorder({"lobby", "its settings"});
  recorder->begin(match.pack(), match.world(), {});
  match.play(*recorder, 20);
  disk.drain();
  EXPECT_TRUE(find_unfinished_logs(folder.path()).logs.empty());

  recorder->suspend(match.world());
  disk.drain();
  folder.write("junk.fracaslog", "junk");
  const UnfinishedLogs found = find_unfinished_logs(folder.path());
  ASSERT_EQ(found.logs.size(), 1U);
  EXPECT_EQ(found.logs[0].origin, (LogOrigin{"lobby", "its settings"}));
  EXPECT_EQ(found.logs[0].index.last_tick(), Tick{20});
  EXPECT_EQ(found.unreadable.size(), 1U);
  EXPECT_EQ(bytes_of(folder / "junk.fracaslog"), "junk");
}

TEST_F(Recovery, ClosedLogIsNotFoundAgainAndStillCountsAsCutShort) {
  const std::string crashed = crash_at(100);
  must(close_log(find_unfinished_logs(folder.path()).logs.at(0)));
  EXPECT_TRUE(find_unfinished_logs(folder.path()).logs.empty());
  EXPECT_FALSE(must(logfile::Reader::open(log)).index().complete());
  EXPECT_TRUE(must(verify_log(log)).passed());
  EXPECT_TRUE(bytes_of(log).starts_with(crashed));
}

}  // namespace
}  // namespace fracas
