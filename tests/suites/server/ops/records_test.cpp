#include "server/ops/store/records.hpp"

#include <gmock/gmock.h>

#include "server/content/packs.hpp"
#include "server/ops/rating/course.hpp"
#include "server/ops/serve/file_watch.hpp"
#include "server/ops/store/store.hpp"
#include "tests/support/folders.hpp"
#include "tests/support/must.hpp"
#include "tests/support/process.hpp"

namespace fracas {
namespace {

using testing::ElementsAre;

class BestTimes : public testing::Test {
 protected:
  void run(const std::string& name, int ticks, const std::string& log,
           const std::string& course = "one") {
    must(store->now(save_run, BestTime{course, "race", "icefall", sha256(name), name, Ticks{ticks},
                                       WallTime{std::chrono::seconds{++seconds}}, log, Tick{500}}));
  }

  std::vector<std::string> listed(const std::string& course = "one", int count = 10) {
    std::vector<std::string> lines;
    for (const auto& [place, best] : must(store->now(best_records, course, count)))
      lines.push_back(fmt::format("{} {} {} {}", place, best.name, best.time.count(), best.log));
    return lines;
  }

  std::unique_ptr<Store> store = must(Store::open(""));
  int seconds = 0;
};

TEST_F(BestTimes, AreEachPersonsOnEachCourseWithTheLogThatFirstHadThem) {
  run("Ada", 90, "a");
  run("Ada", 80, "b");
  run("Ada", 80, "c");
  run("Ada", 85, "b");
  run("Bob", 80, "d");
  run("Cy", 99, "d");
  run("Ada", 200, "e", "two");
  EXPECT_THAT(listed(), ElementsAre("1 Ada 80 b", "1 Bob 80 d", "3 Cy 99 d"));
  EXPECT_THAT(listed("", 1), ElementsAre("1 Ada 200 e", "1 Ada 80 b"));
  EXPECT_THAT(must(store->now(logs_with_records)), ElementsAre("b", "d", "e"));
}

TEST_F(BestTimes, ThatACrashTookFromTheLogGiveWayToTheOneBefore) {
  run("Ada", 95, "a");
  run("Ada", 90, "b");
  run("Ada", 80, "c");
  run("Ada", 70, "c");
  must(store->now(delete_runs_after, "c", Tick{500}));
  EXPECT_THAT(listed(), ElementsAre("1 Ada 70 c"));
  must(store->now(delete_runs_after, "c", Tick{499}));
  EXPECT_THAT(listed(), ElementsAre("1 Ada 90 b"));
}

TEST_F(BestTimes, OfAFloodOfIdentitiesPushOutOnlyTheSlowest) {
  run("Ada", 10, "quick");
  run("Bob", 900, "slow");
  for (int flood = 1; flood < most_kept_records; ++flood) run(std::to_string(flood), 500, "flood");
  EXPECT_EQ(listed("one", 2 * most_kept_records).size(), most_kept_records);
  EXPECT_THAT(must(store->now(logs_with_records)), ElementsAre("flood", "quick"));
}

TEST_F(BestTimes, AreKeptInAStoreOfEachEarlierVersion) {
  for (const char* name : {"store-0.1.0.sqlite", "store-version-2.sqlite"}) {
    const ScratchFolder folder;
    copy_file(fixture("stores") / name, folder / name);
    store = must(Store::open(folder / name));
    run("Ada", 90, "a");
    store.reset();
    store = must(Store::open(folder / name));
    EXPECT_THAT(listed(), ElementsAre("1 Ada 90 a"));
    store.reset();
  }
}

TEST(Course, ChangesWithWhatATimeDependsOnAndWithNothingElse) {
  const ScratchFolder folder;
  folder.write("other.lua", "function on_tick() end");
  const auto course_with = [&](std::string_view keys, int map = 0, MatchOptions options = {}) {
    const auto file = folder.write("pack.toml", fmt::format("extends = 'race'\n{}", keys));
    const ChosenPack chosen = must(open_pack({.pack = file}));
    return course_of({chosen.pack, chosen.rotation.at(index_of(MapId{map})), options});
  };
  const std::string usual = course_with("");
  EXPECT_EQ(course_with("title = 'Dash'\nrules.time_limit = '9 min'\nzones.start.colour = '#123456'"
                        "\nbanners.split.text = 'Split'\nmaps.icefall.respawn_delay = 9",
                        0, {.score_limit = 5}),
            usual);
  EXPECT_NE(course_with("", 1), usual);
  EXPECT_NE(course_with("zones.tailwind.effect.speed = 2"), usual);
  EXPECT_NE(course_with("skills.hook.cooldown = 1"), usual);
  EXPECT_NE(course_with("script = 'other.lua'"), usual);
  for (const char* name : {"race-track.tmx", "block.png"})
    copy_file(fixture("scenarios") / name, folder / name);
  EXPECT_NE(course_with("maps.treetops.file = 'race-track.tmx'"), usual);
}

TEST(FileWatch, TellsOfEachChangeOnceWhenItHasSettled) {
  const ScratchFolder folder;
  FileWatch watch;
  watch.add({folder.write("rules.lua", "a")});
  const auto polls = [&] {
    return std::vector{watch.has_settled_after_change(), watch.has_settled_after_change(),
                       watch.has_settled_after_change()};
  };
  EXPECT_THAT(polls(), ElementsAre(false, false, false));
  folder.write("rules.lua", "ab");
  EXPECT_THAT(polls(), ElementsAre(false, true, false));
  remove(folder / "rules.lua");
  EXPECT_THAT(polls(), ElementsAre(false, true, false));
}

}  // namespace
}  // namespace fracas
