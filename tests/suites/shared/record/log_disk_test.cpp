#include "shared/record/log_disk.hpp"

#include <atomic>
#include <csignal>
#include <mutex>

#include <gmock/gmock.h>
#include <sys/resource.h>

#include "shared/record/verify.hpp"
#include "tests/support/logs/matches.hpp"
#include "tests/support/process.hpp"

namespace fracas {
namespace {

using logfile::Flaw;
using testing::ElementsAre;
using Notice = LogNotice::Type;

// While it lives, the kernel cuts this process's writes off at a size, as a full disk does.
class FileSizeLimit {
 public:
  explicit FileSizeLimit(std::uint64_t bytes) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
    getrlimit(RLIMIT_FSIZE, &before_);
    const rlimit limit{bytes, before_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &limit);
  }
  FileSizeLimit(const FileSizeLimit&) = delete;
  FileSizeLimit& operator=(const FileSizeLimit&) = delete;
  ~FileSizeLimit() {
    setrlimit(RLIMIT_FSIZE, &before_);
    static_cast<void>(std::signal(SIGXFSZ, handler_));
  }

 private:
  void (*handler_)(int);
  rlimit before_{};
};

class Disk : public testing::Test {
 protected:
  static constexpr std::uint64_t plenty = std::uint64_t{1} << 40;

  void begin() { recorder->begin(match.pack(), match.world(), match.outcomes()); }

  // The disk keeps up, however busy the machine is.
  void play(int seconds) {
    for (int quarter = 0; quarter < 4 * seconds; ++quarter) {
      match.play(*recorder, 15);
      ASSERT_TRUE(eventually([&] { return disk.stats().queued_bytes == 0; }));
    }
  }

  Verification finish() {
    recorder->finish(match.world());
    disk.drain();
    return must(verify_log(recorder->path()));
  }

  std::vector<Notice> notices() {
    disk.drain();
    const std::scoped_lock lock{mutex};
    return told;
  }

  static std::vector<Flaw::Type> types_of(const std::vector<Flaw>& flaws) {
    std::vector<Flaw::Type> types;
    std::ranges::transform(flaws, std::back_inserter(types), &Flaw::type);
    return types;
  }

  ScratchFolder folder;
  std::mutex mutex;
  std::vector<Notice> told;
  std::string cause;
  std::atomic<std::uint64_t> free_bytes = plenty;
  std::atomic<bool> stalled = false;
  LogDisk disk{{.folder = folder / "logs",
                .queue_bytes = 32 << 10,
                .notify =
                    [this](const LogNotice& notice) {
                      const std::scoped_lock lock{mutex};
                      told.push_back(notice.type);
                      cause += notice.cause;
                    },
                .free_bytes =
                    [this](const std::filesystem::path& /*folder*/) {
                      stalled.wait(true);
                      return free_bytes.load();
                    }}};
  std::unique_ptr<Recorder> recorder = disk.recorder({"../a room", "settings"});
  RandomMatch match{tiny_pack(), 4};
};

TEST_F(Disk, AllButAQuarterOfASecondIsInTheFileWhileTheMatchGoesOn) {
  begin();
  for (int tick = 1; tick <= 30; ++tick) {
    match.play(*recorder, 1);
    disk.drain();
    const Tick written = must(logfile::Reader::open(recorder->path())).index().last_tick();
    ASSERT_LT(match.world().tick - written, std::chrono::milliseconds{250});
  }
  recorder->flush();
  disk.drain();
  EXPECT_EQ(must(verify_log(recorder->path())).agreed, Ticks{30});
}

TEST_F(Disk, EachMatchGetsAFileOfItsOwnInsideTheFolder) {
  begin();
  play(1);
  EXPECT_TRUE(finish().passed());
  const auto first = recorder->path();
  begin();
  EXPECT_TRUE(finish().passed());
  EXPECT_NE(recorder->path(), first);
  EXPECT_EQ(first.parent_path(), folder / "logs");
  EXPECT_THAT(notices(), ElementsAre(Notice::closed, Notice::closed));
  EXPECT_EQ(disk.stats().written_bytes, file_size(first) + file_size(recorder->path()));
}

TEST_F(Disk, NextStartRemovesWhatAKillBeforeTheFirstKeyframeLeft) {
  folder.write("logs/a.fracaslog.0123abcd.part", logfile::encode_signature());
  const LogDisk next{{.folder = folder / "logs"}};
  EXPECT_TRUE(is_empty(folder / "logs"));
}

TEST_F(Disk, NearlyFullDiskPausesRecordingWhichResumesWithAKeyframe) {
  begin();
  play(1);
  free_bytes = 1 << 20;
  play(3);
  EXPECT_THAT(notices(), ElementsAre(Notice::paused));
  EXPECT_THAT(cause, testing::HasSubstr("1 MiB free"));
  EXPECT_EQ(disk.stats().paused_logs, 1U);
  EXPECT_EQ(must(verify_log(recorder->path())).agreed, Ticks{60});

  free_bytes = plenty;
  play(3);
  EXPECT_EQ(disk.stats().paused_logs, 0U);
  const Verification verification = finish();
  EXPECT_THAT(notices(), ElementsAre(Notice::paused, Notice::resumed, Notice::closed));
  EXPECT_TRUE(verification.passed());
  EXPECT_THAT(types_of(verification.flaws), ElementsAre(Flaw::Type::gap));
  EXPECT_GE(verification.agreed, Ticks{60 + 100});
}

TEST_F(Disk, WriteThatFailsHalfWayLeavesATornBlockAndRecordingResumes) {
  begin();
  play(1);
  {
    const FileSizeLimit limit{file_size(recorder->path()) + 60};
    play(2);
    disk.drain();
  }
  play(3);
  const Verification verification = finish();
  EXPECT_THAT(notices(), ElementsAre(Notice::paused, Notice::resumed, Notice::closed));
  EXPECT_GT(disk.stats().errors, 0U);
  EXPECT_TRUE(verification.passed());
  EXPECT_THAT(types_of(verification.flaws), ElementsAre(Flaw::Type::torn, Flaw::Type::gap));
}

TEST_F(Disk, StalledDiskNeverHoldsUpPlayAndItsQueueStaysBounded) {
  begin();
  play(1);
  stalled = true;
  match.play(*recorder, 3000);
  const LogDiskStats stats = disk.stats();
  stalled = false;
  stalled.notify_all();
  EXPECT_LT(stats.queued_bytes, 48U << 10);
  EXPECT_GT(stats.lag, Duration{});
  EXPECT_EQ(stats.paused_logs, 1U);

  play(3);
  const Verification verification = finish();
  EXPECT_THAT(notices(), ElementsAre(Notice::paused, Notice::resumed, Notice::closed));
  EXPECT_THAT(cause, testing::HasSubstr("too slow"));
  EXPECT_TRUE(verification.passed());
  EXPECT_THAT(types_of(verification.flaws), ElementsAre(Flaw::Type::gap));
}

TEST_F(Disk, MatchThatBeginsOnAFullDiskIsRecordedFromWhenThereIsRoom) {
  free_bytes = 0;
  begin();
  play(2);
  EXPECT_TRUE(is_empty(folder / "logs"));
  free_bytes = plenty;
  play(3);
  EXPECT_TRUE(finish().passed());
  EXPECT_GT(must(logfile::Reader::open(recorder->path())).index().first_tick(), Tick{120});
}

TEST_F(Disk, CleanStopWhileRecordingIsPausedStillSavesTheMatch) {
  begin();
  play(1);
  free_bytes = 0;
  play(1);
  recorder->suspend(match.world());
  disk.drain();
  EXPECT_TRUE(must(restore_match(recorder->path())).world == match.world());
  EXPECT_TRUE(must(verify_log(recorder->path())).passed());
}

}  // namespace
}  // namespace fracas
