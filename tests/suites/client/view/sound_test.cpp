#include <cstdlib>
#include <set>

#include <gmock/gmock.h>

#include "client/view/match_view.hpp"
#include "client/view/soundscape.hpp"
#include "client/view/streak_cue.hpp"
#include "server/content/packs.hpp"
#include "tests/suites/client/view/studio.hpp"
#include "tests/support/display.hpp"
#include "tests/support/must.hpp"

namespace fracas::view {
namespace {

std::vector<Cue> heard(Studio& studio, Outcomes outcomes) {
  Random random;
  return cues_for(studio.shoot(std::move(outcomes)), random);
}

Outcome hit_at(const Studio& studio, int x, PlayerId target = bob) {
  return {.type = OutcomeType::hit, .target = studio.party(target), .at = pixels(x, 80)};
}

TEST(Soundscape, PlacesASoundBetweenTheSpeakersAndFadesItWithDistance) {
  Studio studio;
  const Cue left = heard(studio, {hit_at(studio, 20)}).at(0);
  const Cue middle = heard(studio, {hit_at(studio, 160)}).at(0);
  const Cue right = heard(studio, {hit_at(studio, 300)}).at(0);
  EXPECT_LT(left.pan, -0.4);
  EXPECT_EQ(middle.pan, 0);
  EXPECT_FLOAT_EQ(right.pan, -left.pan);
  EXPECT_LT(right.loudness, middle.loudness);
  EXPECT_TRUE(heard(studio, {hit_at(studio, 900)}).empty());
}

TEST(Soundscape, InACrowdOnesOwnHitIsTheOneHeard) {
  Studio studio;
  Outcomes brawl(200, hit_at(studio, 150));
  brawl[77] = hit_at(studio, 160, ann);
  const std::vector<Cue> cues = heard(studio, brawl);
  ASSERT_EQ(cues.size(), 1);
  EXPECT_EQ(cues[0].loudness, 1);
}

TEST(Soundscape, TheEndSoundsAsItWentForTheListener) {
  Studio studio;
  studio.standings[0].team = Team{2};
  const auto sound_of = [&](Verdict verdict, const Party& winner, Team team) {
    const Outcome end{.type = OutcomeType::end, .actor = winner, .team = team, .verdict = verdict};
    return heard(studio, {end}).at(0).sample;
  };
  const CommonSounds& sounds = studio.art.sounds;
  EXPECT_EQ(sound_of(Verdict::won, studio.party(ann), {}), sounds.win);
  EXPECT_EQ(sound_of(Verdict::won, studio.party(bob), {}), sounds.lose);
  EXPECT_EQ(sound_of(Verdict::won, {}, Team{2}), sounds.win);
  EXPECT_EQ(sound_of(Verdict::won, {}, Team{1}), sounds.lose);
  EXPECT_EQ(sound_of(Verdict::won, {}, {}), sounds.win);
  EXPECT_EQ(sound_of(Verdict::lost, {}, {}), sounds.lose);
}

TEST(Soundscape, NoTwoHitsInARowSoundAlike) {
  Studio studio;
  Random random;
  std::set<float> pitches;
  std::set<float> mufflings;
  for (int i = 0; i < 8; ++i) {
    const Cue cue = cues_for(studio.shoot({hit_at(studio, 160)}), random).at(0);
    EXPECT_NEAR(cue.pitch, 1, 0.06);
    pitches.insert(cue.pitch);
    mufflings.insert(cue.muffling);
  }
  EXPECT_EQ(pitches.size(), 8);
  EXPECT_EQ(mufflings.size(), 8);
}

TEST(Soundscape, EachBannerOfTheBuiltInModesHasASound) {
  int banners = 0;
  for (const char* mode : {"ctf", "hill", "infection", "instagib", "race"}) {
    const SharedPack pack = must(open_pack({mode})).pack;
    const PackArt art = art_of(*pack);
    for (const BannerArt& banner : art.banners) {
      EXPECT_TRUE(banner.sound) << mode << ": " << banner.text;
      ++banners;
    }
  }
  EXPECT_GT(banners, 20);
}

TEST(Soundscape, APacksSoundsEndWithItsView) {
  const VirtualDisplay display;
  // NOLINTNEXTLINE(concurrency-mt-unsafe): no other thread reads the environment.
  setenv("DISPLAY", display.name().c_str(), 1);
  const Studio studio;
  Mixer mixer;
  {
    const MatchView view(studio.pack, &mixer);
    mixer.play(*studio.pack, {});
    EXPECT_TRUE(mixer.is_sounding());
  }
  EXPECT_FALSE(mixer.is_sounding());
}

class Streaks : public testing::Test {
 protected:
  // The cue's pitch, or 0 for none.
  float after(int seconds, const Party& victor, const Party& fallen) {
    now = now + std::chrono::seconds{seconds};
    const Outcome defeat{
        .type = OutcomeType::defeat, .tick = now, .actor = victor, .target = fallen};
    return cue.update(studio.shoot({defeat})).value_or(0);
  }

  Studio studio;
  const Party own = studio.party(ann);
  const Party rival = studio.party(bob);
  StreakCue cue;
  Tick now;
};

TEST_F(Streaks, SoundFromTheSecondRivalAndClimb) {
  EXPECT_EQ(after(1, own, rival), 0);
  EXPECT_EQ(after(5, own, rival), 1);
  EXPECT_GT(after(5, own, rival), 1.1);
  EXPECT_EQ(after(5, own, rival), 0);  // too long after the first
}

TEST_F(Streaks, EndWithAPauseOrAFall) {
  EXPECT_EQ(after(1, own, rival), 0);
  EXPECT_EQ(after(6, own, rival), 0);
  EXPECT_EQ(after(1, rival, own), 0);
  EXPECT_EQ(after(1, own, rival), 0);
  EXPECT_EQ(after(1, own, rival), 1);
}

TEST_F(Streaks, CountThreeMonstersAsARivalAndOnlyOnesOwn) {
  const Party snail = studio.party("giant-snail");
  for (int fallen = 1; fallen <= 9; ++fallen) {
    EXPECT_EQ(after(0, rival, snail), 0);
    EXPECT_EQ(after(1, own, snail) > 0, fallen == 6 || fallen == 9) << fallen;
  }
}

}  // namespace
}  // namespace fracas::view
