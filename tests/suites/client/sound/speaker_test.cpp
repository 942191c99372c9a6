#include "client/sound/speaker.hpp"

#include <csignal>
#include <cstdlib>

#include <gmock/gmock.h>

#include "shared/platform/files.hpp"
#include "tests/suites/client/sound/tones.hpp"
#include "tests/support/process.hpp"

namespace fracas {
namespace {

namespace fs = std::filesystem;

// NOLINTBEGIN(concurrency-mt-unsafe): there is one thread until there is a speaker.

// SDL's `disk` driver plays into a file, which stands for the device.
class Speakers : public testing::Test {
 protected:
  Speakers() {
    setenv("SDL_AUDIODRIVER", "disk", 1);
    setenv("SDL_DISKAUDIOFILE", device.c_str(), 1);
  }

  // The peaks in the file, once a cue on the left has reached it.
  std::array<int, 2> hear(Speaker& speaker) const {
    std::array<int, 2> peaks{};
    EXPECT_TRUE(eventually([&] {
      speaker.play(pack, {.pan = -1});
      peaks = peaks_of(samples_in(read_file(device, 1 << 26).value_or("")));
      return peaks[0] > 1000;
    }));
    return peaks;
  }

  const Pack pack = pack_with_tone(10'000);
  const ScratchFolder folder;
  const fs::path device = folder / "socket" / "headset";
};

TEST_F(Speakers, WithNoDeviceSaySoInOneLine) {
  setenv("SDL_AUDIODRIVER", "alsa", 1);
  setenv("ALSA_CONFIG_PATH", folder.write("no-cards.conf", "").c_str(), 1);
  testing::internal::CaptureStderr();
  {
    Speaker speaker;
    speaker.play(pack, {});
    EXPECT_FALSE(speaker.has_device());
  }
  EXPECT_EQ(testing::internal::GetCapturedStderr(),
            "There is no audio device, so the game is silent.\n");
}

// NOLINTEND(concurrency-mt-unsafe)

TEST_F(Speakers, PlayACueOnTheLeftFromTheLeft) {
  fs::create_directory(device.parent_path());
  Speaker speaker;
  EXPECT_TRUE(speaker.has_device());
  EXPECT_EQ(hear(speaker)[1], 0);
}

TEST_F(Speakers, FindADeviceThatComesLaterAndDropWhatWasStartedBefore) {
  Speaker speaker;
  EXPECT_FALSE(speaker.has_device());
  speaker.play(pack, {.pan = 1});
  fs::create_directory(device.parent_path());
  EXPECT_EQ(hear(speaker)[1], 0);
  EXPECT_TRUE(eventually([&] { return speaker.has_device(); }));
}

TEST_F(Speakers, OutliveADeviceThatGoesAway) {
  // It opens, and then takes no sound.
  fs::create_directory(device.parent_path());
  fs::create_symlink("/dev/full", device);
  Speaker speaker;
  fs::remove(device);
  EXPECT_GT(hear(speaker)[0], 1000);
}

// In a process of its own, since the thread that is left behind still has SDL.
using SpeakersDeathTest = Speakers;

TEST_F(SpeakersDeathTest, ADeviceThatIsStuckHoldsUpNeitherTheStartNorTheEnd) {
  // Opening a pipe waits for a reader.
  fs::create_directory(device.parent_path());
  ASSERT_EQ(run_program({"mkfifo", device}).status, 0);
  const auto start_and_end = [] {
    const bool has_device = Speaker{}.has_device();
    std::_Exit(has_device ? 1 : 0);
  };
  EXPECT_EXIT(start_and_end(), testing::ExitedWithCode(0), "no audio device");
}

TEST_F(Speakers, LeaveTheSignalsToTheProgram) {
  fs::create_directory(device.parent_path());
  for (const int number : {SIGINT, SIGTERM}) std::signal(number, SIG_DFL);
  const Speaker speaker;
  for (const int number : {SIGINT, SIGTERM}) EXPECT_EQ(std::signal(number, SIG_DFL), SIG_DFL);
}

}  // namespace
}  // namespace fracas
