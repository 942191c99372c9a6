#include <gtest/gtest.h>

#include "shared/sim/random.hpp"
#include "tests/suites/client/sound/tones.hpp"

namespace fracas {
namespace {

using namespace std::chrono_literals;

constexpr double soft_peak = 300;  // which nothing turns down

Samples mixed_from(const std::vector<Cue>& cues, double peak = soft_peak, Volume volume = {}) {
  const Pack pack = pack_with_tone(peak);
  Mixer mixer;
  mixer.set_volume(volume);
  for (const Cue& cue : cues) mixer.play(pack, cue);
  return mix_for(mixer, 2s);
}

SharedRecording steady_track(std::int16_t left, std::int16_t right) {
  return std::make_shared<Recording>(
      Recording{mixer_rate, {left, right, left, right, left, right}});
}

TEST(Mixer, PlacesACueBetweenTheSpeakersAtTheSamePower) {
  const auto left = peaks_of(mixed_from({{.pan = -1}}));
  const auto middle = peaks_of(mixed_from({{}}));
  ASSERT_GT(left[0], 500);
  EXPECT_EQ(left[1], 0);
  EXPECT_NEAR(middle[0], middle[1], 1);
  EXPECT_NEAR(std::hypot(middle[0], middle[1]), left[0], 2);
}

TEST(Mixer, PlaysASampleForItsOwnLengthOverItsPitch) {
  const auto seconds_at = [](float pitch) {
    Samples samples = mixed_from({{.pitch = pitch}});
    while (!samples.empty() && samples.back() == 0) samples.pop_back();
    return static_cast<double>(samples.size()) / 2 / mixer_rate;
  };
  EXPECT_NEAR(seconds_at(1), 1, 0.001);
  EXPECT_NEAR(seconds_at(2), 0.5, 0.001);
}

TEST(Mixer, MufflesHighSoundsAndNotLowOnes) {
  const auto share_left_at = [](float pitch) {
    return 1.0 * peaks_of(mixed_from({{.pitch = pitch, .muffling = 1}}))[0] /
           peaks_of(mixed_from({{.pitch = pitch}}))[0];
  };
  EXPECT_GT(share_left_at(0.25), 0.95);
  EXPECT_LT(share_left_at(5), 0.5);
}

TEST(Mixer, InACrowdDropsTheQuietestWheneverItCame) {
  for (const std::size_t place : {std::size_t{0}, max_voices}) {
    std::vector<Cue> crowd(max_voices + 1, {.pan = -1});
    crowd[place] = {.loudness = 0.5, .pan = 1};
    EXPECT_EQ(peaks_of(mixed_from(crowd))[1], 0) << place;
  }
}

TEST(Mixer, HalfTheVolumeIsAQuarterOfTheLevel) {
  const auto peak_at = [](int all) { return peaks_of(mixed_from({{}}, soft_peak, {all}))[0]; };
  EXPECT_NEAR(peak_at(50), peak_at(100) / 4.0, 1);
  EXPECT_EQ(peak_at(0), 0);
}

TEST(Mixer, EveryVoiceAtFullScaleNeitherClipsNorIsMuchLouderThanOne) {
  const Samples one = mixed_from({{.pan = -1}}, 32'767, {100});
  const Samples all = mixed_from(std::vector<Cue>(max_voices, {.pan = -1}), 32'767, {100});
  EXPECT_LE(peaks_of(all)[0], highest_peak * 32'768);
  const auto later = [](const Samples& samples) {
    return peaks_of(std::span{samples}.subspan(mixer_rate))[0];
  };
  EXPECT_LT(later(all), 1.2 * later(one));
}

TEST(Limiter, HoldsAnySoundUnderItsPeakAndLeavesQuietSoundAlone) {
  Random random{20};
  Limiter limiter;
  const auto passed = [&](float peak) {
    SoundBlock block{};
    block.at(random.below(block_length)) = {peak, -peak / 2};
    limiter.process(block);
    return std::ranges::max(block, {}, &Stereo::left).left;
  };
  for (int i = 0; i < 10'000; ++i) {
    const float peak = random.below(50) == 0 ? static_cast<float>(random.below(1000)) / 10 : 0.5F;
    ASSERT_LE(passed(peak), highest_peak * 1.001F) << "block " << i;
  }
  for (int i = 0; i < 1500; ++i) passed(0.5);
  EXPECT_NEAR(passed(0.5), 0.5, 0.001);
}

TEST(Mixer, CrossFadesTracksAtAnEvenPowerAndWithoutAClick) {
  Mixer mixer;
  mixer.play_music(steady_track(8000, 0));
  const int whole = peaks_of(mix_for(mixer, 2s))[0];
  ASSERT_GT(whole, 1000);
  mixer.play_music(steady_track(0, 8000));
  EXPECT_TRUE(mixer.is_cross_fading());
  const Samples fade = mix_for(mixer, 2s);
  EXPECT_FALSE(mixer.is_cross_fading());
  EXPECT_LE(largest_step_in(fade), 1);
  for (std::size_t i = 0; i < fade.size(); i += 2) {
    ASSERT_NEAR(std::hypot(fade[i], fade[i + 1]), whole, whole / 100.0);
  }
  EXPECT_EQ(peaks_of(mix_for(mixer, 1s)), (std::array{0, whole}));
}

TEST(Mixer, MusicHasItsOwnVolumeAndGoesOnWhenEffectsStop) {
  const Pack pack = pack_with_tone(soft_peak);
  const auto peaks_with = [&](int music, bool stops) {
    Mixer mixer;
    mixer.set_volume({.music = music});
    mixer.play_music(steady_track(0, 8000));
    mixer.play(pack, {.pan = -1});
    if (stops) mixer.stop();
    return peaks_of(mix_for(mixer, 2s));
  };
  const auto [effect, music] = peaks_with(100, false);
  EXPECT_EQ(peaks_with(0, false), (std::array{effect, 0}));
  EXPECT_EQ(peaks_with(100, true), (std::array{0, music}));
  EXPECT_NEAR(peaks_with(50, false)[1], music / 4.0, 1);
}

TEST(Mixer, LeavesFreeingATrackToTheThreadThatStartsOne) {
  Mixer mixer;
  SharedRecording track = steady_track(1, 1);
  const std::weak_ptr<const Recording> watched = track;
  mixer.play_music(std::move(track));
  mixer.play_music(nullptr);
  std::ignore = mix_for(mixer, 2s);
  EXPECT_FALSE(watched.expired());
  mixer.play_music(nullptr);
  EXPECT_TRUE(watched.expired());
}

TEST(Mixer, HasEachOfTheGamesOwnSounds) {
  using enum GameSound;
  for (const GameSound sound : {move, press, back, count, go, streak}) {
    Mixer mixer;
    mixer.play(sound);
    EXPECT_GT(peaks_of(mix_for(mixer, 1s))[0], 1000) << static_cast<int>(sound);
  }
}

}  // namespace
}  // namespace fracas
