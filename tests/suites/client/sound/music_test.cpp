#include "shared/pack/music.hpp"

#include <gtest/gtest.h>

#include "client/sound/jukebox.hpp"
#include "server/content/packs.hpp"
#include "shared/catalogue/catalogue.hpp"
#include "tests/suites/client/sound/tones.hpp"
#include "tests/support/must.hpp"
#include "tests/support/process.hpp"

namespace fracas {
namespace {

Pack with_music(Pack pack, const std::string& name) {
  auto message = std::make_shared<proto::Pack>();
  message->set_music(name);
  pack.message = std::move(message);
  return pack;
}

TEST(Music, EachTrackIsAtTheMixersRateAndLoopsWithoutAClickOrAGap) {
  constexpr std::ptrdiff_t ten_milliseconds = 2 * mixer_rate / 100;
  for (const std::string_view name : music_tracks) {
    SCOPED_TRACE(name);
    const SharedRecording track = read_track(name);
    ASSERT_TRUE(track);
    EXPECT_EQ(track->rate, mixer_rate);
    const std::span<const std::int16_t> all = track->samples;
    const auto end = all.last(ten_milliseconds);
    const auto start = all.first(ten_milliseconds);
    const Samples seam{end[end.size() - 2], end.back(), start[0], start[1]};
    EXPECT_LT(largest_step_in(seam), 500);
    EXPECT_GT(std::min(peaks_of(end)[0], peaks_of(start)[0]), 200);
  }
}

TEST(Music, EachBuiltInPackNamesATrack) {
  for (const BuiltInPack& mode : built_in_packs()) {
    const SharedPack pack = must(open_pack({mode.name})).pack;
    EXPECT_EQ(track_for(pack.get()), pack->message->music()) << mode.name;
  }
}

TEST(Music, APackThatNamesNoKnownTrackGetsOneThatSuitsItsRules) {
  for (const char* name : {"", "polka", "../sounds/go"}) {
    const auto track_under = [&](const Rules& rules) {
      const Pack pack = with_music({.rules = rules}, name);
      return track_for(&pack);
    };
    EXPECT_EQ(track_under({.players_fight = true}), "brawl");
    EXPECT_EQ(track_under({.players_fight = true, .teams = 2}), "teams");
    EXPECT_EQ(track_under({.goal = Goal::survive}), "co-op");
    EXPECT_EQ(track_under({.goal = Goal::gather}), "calm");
    EXPECT_EQ(track_under({.goal = Goal::last_alive}), "race");
  }
}

TEST(Jukebox, SkipsATrackThatIsNoLongerWantedAndLetsEachFadeFinish) {
  Mixer mixer;
  Jukebox jukebox{mixer};
  const Pack race = with_music({}, "race");
  const Pack calm = with_music({}, "calm");
  const auto changes_for = [&](const Pack* pack) {
    const std::string_view before = jukebox.playing();
    EXPECT_TRUE(eventually([&] {
      const bool was_fading = mixer.is_cross_fading();
      jukebox.follow(pack);
      const bool has_changed = jukebox.playing() != before;
      EXPECT_FALSE(was_fading && has_changed);
      std::ignore = mix_for(mixer, Ticks{2});
      return has_changed;
    }));
    return jukebox.playing();
  };
  EXPECT_EQ(changes_for(nullptr), "menu");
  EXPECT_GT(peaks_of(mix_for(mixer, std::chrono::seconds{2}))[0], 1000);
  jukebox.follow(&race);
  EXPECT_EQ(changes_for(&calm), "calm");
  EXPECT_EQ(changes_for(nullptr), "menu");
}

}  // namespace
}  // namespace fracas
