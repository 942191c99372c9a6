// Appearances and emotes, from a room's recorder to a replay.
#include <gmock/gmock.h>

#include "client/replay/playback.hpp"
#include "shared/record/excerpt.hpp"
#include "shared/record/log_disk.hpp"
#include "tests/support/logs/matches.hpp"

namespace fracas {
namespace {

using testing::IsEmpty;

constexpr PlayerId wearer{2};
constexpr Appearance chef_owl{Species::owl, Dye::red, Hat::chef};
constexpr Appearance plain_cat{.species = Species::cat};

Appearance appearance_at(Playback& playback, double tick) {
  playback.seek(tick);
  return std::ranges::find(playback.standings(), wearer, &Standing::player)->appearance;
}

// An owl laughs at tick 590, shortly before a keyframe, and at tick 660 becomes a cat.
class LoggedPersonas : public testing::Test {
 protected:
  LoggedPersonas() {
    LogDisk disk{{.folder = folder.path()}};
    const auto recorder = disk.recorder({});
    RandomMatch match{tiny_pack(), 3};
    recorder->dress({{wearer, chef_owl}});
    recorder->begin(match.pack(), match.world(), match.outcomes());
    match.play(*recorder, 590);
    recorder->emote(wearer, Emote::laugh);
    match.play(*recorder, 70);
    recorder->dress({{wearer, plain_cat}});
    match.play(*recorder, 200);
    recorder->finish(match.world());
    disk.drain();
    log = recorder->path();
  }

  static void expect_them_in(const std::filesystem::path& file) {
    Playback playback = must(Playback::open(file));
    EXPECT_EQ(appearance_at(playback, 700), plain_cat);
    EXPECT_EQ(appearance_at(playback, 580), chef_owl);
    EXPECT_THAT(playback.seek(580).bubbles, IsEmpty());
    EXPECT_THAT(playback.seek(700).bubbles,
                testing::ElementsAre(testing::FieldsAre(wearer, Emote::laugh, 110)));
    EXPECT_THAT(playback.seek(750).bubbles, IsEmpty());
  }

  ScratchFolder folder;
  std::filesystem::path log;
  std::filesystem::path copy = folder / "copy.fracaslog";
};

TEST_F(LoggedPersonas, ShowWhereverAReplaySeeksAndLeaveTheLogVerifiable) {
  expect_them_in(log);
  const Verification verification = must(verify_log(log));
  EXPECT_FALSE(verification.divergence);
  EXPECT_EQ(verification.agreed, Ticks{860});
}

TEST_F(LoggedPersonas, StayInAnExcerpt) {
  must(write_excerpt(must(MatchLog::open(log)), {Tick{571}, Tick{800}}, copy,
                     [](double /*share*/) { return true; }));
  expect_them_in(copy);
  EXPECT_FALSE(must(verify_log(copy)).divergence);
}

TEST_F(LoggedPersonas, ShowUnderOtherRules) {
  rewrite_log(log, copy, [](logfile::Entry& entry) { ++entry.rules_version; });
  expect_them_in(copy);
}

TEST_F(LoggedPersonas, ThatAStrangerMadeUpAreTheDefaults) {
  rewrite_log(log, copy, [](logfile::Entry& entry) {
    for (logfile::PlayerRow& row : entry.view.scores) row.persona = {0xffffffff, 200, entry.tick};
  });
  Playback playback = must(Playback::open(copy));
  EXPECT_EQ(appearance_at(playback, 100), Appearance{});
  EXPECT_THAT(playback.seek(100).bubbles, IsEmpty());
}

}  // namespace
}  // namespace fracas
