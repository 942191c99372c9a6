#include <thread>

#include <gmock/gmock.h>

#include "client/screens/replay/clip_marks.hpp"
#include "client/screens/replay/exports.hpp"
#include "client/screens/replay/highlight_tour.hpp"
#include "client/screens/replay/replay_files.hpp"
#include "shared/platform/file.hpp"
#include "tests/support/must.hpp"
#include "tests/support/process.hpp"

namespace fracas::screens {
namespace {

constexpr TickRange whole_log{{0}, {9000}};

TEST(ClipMarks, NeverPutTheStartAfterTheEnd) {
  ClipMarks marks{whole_log};
  marks.mark_end(Tick{300});
  EXPECT_EQ(marks.ticks(), (TickRange{{0}, {300}}));
  marks.mark_start(Tick{400});
  EXPECT_EQ(marks.ticks(), (TickRange{{400}, {9000}}));
  marks.mark_end(Tick{400});
  EXPECT_EQ(marks.ticks(), (TickRange{{0}, {400}}));
}

TEST(ClipMarks, FollowTheHighlightsUntilThePlayerSetsOne) {
  ClipMarks marks{whole_log};
  marks.suggest({{10}, {20}});
  marks.suggest({{30}, {40}});
  marks.mark_end(Tick{50});
  marks.suggest({{60}, {70}});
  EXPECT_EQ(marks.ticks(), (TickRange{{30}, {50}}));
  marks.clear();
  marks.suggest({{60}, {70}});
  EXPECT_EQ(marks.ticks(), (TickRange{{60}, {70}}));
}

TEST(HighlightTour, VisitsHighlightsThatOverlapInTurnAndGoesRound) {
  const std::vector<Highlight> all{{.ticks = {{1000}, {1200}}, .name = "Ada", .rivals = 2},
                                   {.ticks = {{1000}, {1100}}, .name = "Bo", .rivals = 3},
                                   {.ticks = {{5000}, {5100}}, .name = "Cy", .rivals = 2}};
  HighlightTour tour{all, whole_log};
  EXPECT_EQ(tour.caption(Tick{0}), "3 highlights");
  EXPECT_EQ(tour.step(1, Tick{0})->name, "Ada");
  EXPECT_EQ(tour.step(1, Tick{800})->name, "Bo");
  EXPECT_EQ(tour.caption(Tick{800}), "2 of 3: Bo defeats 3 rivals");
  EXPECT_EQ(tour.step(-1, Tick{8000})->name, "Cy");
  EXPECT_EQ(tour.step(1, Tick{5000})->name, "Ada");
  EXPECT_EQ(tour.step(-1, Tick{1000})->name, "Cy");
  EXPECT_EQ(HighlightTour{}.step(1, Tick{0}), nullptr);
}

TEST(ReplayFiles, HaveATitleOnceTheyAreRenamed) {
  const ScratchFolder folder;
  const auto log = folder.write("20310405-183000-arena-5f3a9c01.fracaslog", "first");
  EXPECT_EQ(title_of(log), "");
  const auto renamed = must(rename_log(log, " Finale v1.2 – Ωmega "));
  EXPECT_EQ(title_of(renamed), "Finale v1.2 – Ωmega");
  EXPECT_EQ(bytes_of(renamed), "first");
  EXPECT_FALSE(exists(log));
  EXPECT_EQ(unused_name(renamed).filename(), "Finale v1.2 – Ωmega-2.fracaslog");
}

TEST(ReplayFiles, AreNotRenamedOverAnotherNorOutOfTheirFolder) {
  const ScratchFolder folder;
  const auto log = folder.write("logs/one.fracaslog", "first");
  const auto other = folder.write("logs/two.fracaslog", "second");
  for (const char* title : {"two", "../one", "", "  ", "a\nb", "what?"}) {
    EXPECT_FALSE(rename_log(log, title)) << title;
  }
  EXPECT_EQ(bytes_of(log) + bytes_of(other), "firstsecond");
}

TEST(ReplayFiles, AreLeftAloneWhileTheyAreWritten) {
  const ScratchFolder folder;
  const auto log = folder.write("one.fracaslog", "first");
  {
    const File writer = must(File::open(log, File::Use::append));
    EXPECT_FALSE(rename_log(log, "two"));
    EXPECT_FALSE(delete_log(log));
  }
  EXPECT_TRUE(exists(log) && delete_log(log) && !exists(log));
}

Result<std::string> work_until_stopped(const WorkProgress& goes_on) {
  while (goes_on(0.25)) std::this_thread::yield();
  return fail("it was stopped");
}

bool comes_to_say(Exports& exports, std::string_view news) {
  return eventually([&] {
    exports.update(Instant{});
    return exports.news(Instant{}) == news;
  });
}

TEST(Exports, RunInTurnAndCanBeStopped) {
  Exports exports;
  exports.add("the log",
              [](const WorkProgress&) -> Result<std::string> { return fail("no room"); });
  exports.add("the video", work_until_stopped);
  exports.add("the GIF", work_until_stopped);
  ASSERT_TRUE(comes_to_say(exports, "Can't save the log: no room\nSaving the video: 25%"));
  exports.cancel();
  ASSERT_TRUE(comes_to_say(exports, "Stopped saving the video."));
  EXPECT_FALSE(exports.is_busy());
  EXPECT_EQ(exports.news(Instant{} + std::chrono::minutes{1}), "");
}

}  // namespace
}  // namespace fracas::screens
