#include "client/video/mixer.hpp"

#include <gtest/gtest.h>

#include "proto/pack.pb.h"
#include "shared/pack/media.hpp"
#include "tests/suites/client/view/studio.hpp"

namespace fracas::video {
namespace {

struct Heard {
  std::array<double, 2> peaks{};  // left and right
  double seconds = 0;             // until it last sounded
};

// Tick by tick, as a video takes it.
Heard mixed_from(const Pack& pack, const std::vector<Cue>& cues) {
  Mixer mixer;
  for (const Cue& cue : cues) mixer.play(pack, cue);
  Heard heard;
  std::size_t place = 0;
  for (int tick = 0; tick < 3 * ticks_per_second; ++tick) {
    for (const std::int16_t level : mixer.mix(Ticks{1})) {
      double& peak = heard.peaks.at(place++ % 2);
      peak = std::max<double>(peak, std::abs(level));
      if (level != 0) heard.seconds = static_cast<double>(place) / 2 / mixer_rate;
    }
  }
  EXPECT_EQ(place, 3 * 2 * mixer_rate);
  return heard;
}

TEST(Mixer, PlacesACueBetweenTheSpeakersAtTheSamePower) {
  const view::Studio studio;
  const auto left = mixed_from(*studio.pack, {{.pan = -1}}).peaks;
  const auto middle = mixed_from(*studio.pack, {{}}).peaks;
  ASSERT_GT(left[0], 1000);
  EXPECT_EQ(left[1], 0);
  EXPECT_NEAR(middle[0], middle[1], 1);
  EXPECT_NEAR(std::hypot(middle[0], middle[1]), left[0], 2);
}

TEST(Mixer, PlaysASampleForItsOwnLengthOverItsPitch) {
  const view::Studio studio;
  const proto::Sound& sound = studio.pack->message->samples(0);
  const double seconds = static_cast<double>(unpack_sound(sound).size()) / sound.sample_rate();
  EXPECT_NEAR(mixed_from(*studio.pack, {{}}).seconds, seconds, 0.001);
  EXPECT_NEAR(mixed_from(*studio.pack, {{.pitch = 2}}).seconds, seconds / 2, 0.001);
}

TEST(Mixer, InACrowdDropsTheQuietestAndClipsWithoutWrapping) {
  const view::Studio studio;
  std::vector<Cue> crowd(max_voices, {.pan = -1});
  crowd.insert(crowd.begin(), {.loudness = 0.5, .pan = 1});
  const auto peaks = mixed_from(*studio.pack, crowd).peaks;
  EXPECT_EQ(peaks[0], 32767);
  EXPECT_EQ(peaks[1], 0);
}

}  // namespace
}  // namespace fracas::video
