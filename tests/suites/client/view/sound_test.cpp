#include <cstdlib>

#include <gmock/gmock.h>

#include "client/view/match_view.hpp"
#include "client/view/soundscape.hpp"
#include "client/view/speaker.hpp"
#include "shared/platform/files.hpp"
#include "tests/suites/client/view/studio.hpp"
#include "tests/support/display.hpp"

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

// OpenAL reads its settings once, so each of these runs in a process of its own.
// NOLINTBEGIN(concurrency-mt-unsafe): that process has one thread until then.

void use_audio_settings(const ScratchFolder& folder, const std::string& settings) {
  unsetenv("ALSOFT_DRIVERS");
  setenv("ALSOFT_CONF", folder.write("alsoft.conf", settings).c_str(), 1);
}

bool is_silent_without_a_device() {
  const ScratchFolder folder;
  use_audio_settings(folder, "drivers = alsa\n[alsa]\ndevice = no-such-card\n");
  const Studio studio;
  Speaker speaker;
  for (int i = 0; i < 10; ++i) speaker.play(*studio.pack, {});
  speaker.set_volume(0.5);
  return !speaker.has_device();
}

// The sums of the left and the right samples' sizes.
std::array<double, 2> loudness_in(const std::filesystem::path& recording) {
  constexpr std::size_t header_bytes = 68;
  const std::string bytes = read_file(recording, 1 << 26).value_or("");
  std::array<double, 2> sums{};
  for (std::size_t i = header_bytes; i < bytes.size(); ++i) {
    sums[i % 2] += std::abs(static_cast<unsigned char>(bytes[i]) - 128);
  }
  return sums;
}

bool plays_on_the_left() {
  const ScratchFolder folder;
  const std::filesystem::path recording = folder / "heard.wav";
  use_audio_settings(folder,
                     "drivers = wave\nchannels = stereo\nsample-type = uint8\n"
                     "dither = false\n[wave]\nfile = " +
                         recording.string());
  const Studio studio;
  Speaker speaker;
  speaker.play(*studio.pack, {.pan = -1});
  if (!eventually([&] { return loudness_in(recording)[0] > 100'000; })) return false;
  const auto [left, right] = loudness_in(recording);
  return left > 3 * right;
}

bool falls_silent_with_the_view(const VirtualDisplay& display) {
  const ScratchFolder folder;
  use_audio_settings(folder, "drivers = null\n");
  setenv("DISPLAY", display.name().c_str(), 1);
  const Studio studio;
  Speaker speaker;
  {
    const MatchView view(studio.pack, &speaker);
    speaker.play(*studio.pack, {.pitch = 0.001F});  // which makes it last for minutes
    if (!speaker.is_sounding()) return false;
  }
  return !speaker.is_sounding();
}

// NOLINTEND(concurrency-mt-unsafe)

TEST(SpeakerDeathTest, WithNoDeviceSaysSoInOneLine) {
  EXPECT_EXIT(std::_Exit(is_silent_without_a_device() ? 0 : 1), testing::ExitedWithCode(0),
              testing::Eq("There is no audio device, so the game is silent.\n"));
}

TEST(SpeakerDeathTest, ACueOnTheLeftComesFromTheLeftSpeaker) {
  EXPECT_EXIT(std::_Exit(plays_on_the_left() ? 0 : 1), testing::ExitedWithCode(0), "");
}

TEST(SpeakerDeathTest, APacksSoundsEndWithItsView) {
  const VirtualDisplay display;
  EXPECT_EXIT(std::_Exit(falls_silent_with_the_view(display) ? 0 : 1), testing::ExitedWithCode(0),
              "");
}

}  // namespace
}  // namespace fracas::view
