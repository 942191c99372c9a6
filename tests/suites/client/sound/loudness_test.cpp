// Bots fight from a fixed seed, the real view and mixer make the sound, and ffmpeg measures it.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include "tests/support/display.hpp"

namespace fracas {
namespace {

struct Meter {
  double loudness = 0;   // in LUFS
  double true_peak = 0;  // in dB of full scale
};

Meter measure_fight(const std::string& options) {
  const VirtualDisplay display;
  const ScratchFolder folder;
  const std::string script = fmt::format(
      R"("$0" --frames=1200 --sound="$1" {} && ffmpeg -nostdin -f s16le -ar 48000 -ac 2 -i "$1" )"
      "-af ebur128=peak=true -f null -",
      options);
  const Finished run =
      run_program({"sh", "-c", script, built_program("fracas-view-bench"), folder / "fight.raw"},
                  {"DISPLAY=" + display.name()});
  if (run.status != 0) throw std::runtime_error(run.errors);
  const auto last = [&](std::string_view label) {
    return std::stod(run.errors.substr(run.errors.rfind(label) + label.size()));
  };
  return {last(" I:"), last(" Peak:")};
}

TEST(Loudness, OfAUsualFightIsMinus18Lufs) {
  for (const char* options : {"--pack=arena --players=8", "--pack=witch --players=4"}) {
    const Meter meter = measure_fight(options);
    EXPECT_NEAR(meter.loudness, -18, 2) << options;
    EXPECT_LT(meter.true_peak, -1) << options;
  }
}

TEST(Loudness, Of64PlayersIsTheSame) {
  const Meter meter = measure_fight("--map=pit --players=64");
  EXPECT_NEAR(meter.loudness, -18, 2);
  EXPECT_LT(meter.true_peak, -1);
}

TEST(Loudness, Of64PlayersAtFullVolumeIsHigherAndDoesNotClip) {
  const Meter meter = measure_fight("--map=pit --players=64 --volume=100 --music=100");
  EXPECT_GT(meter.loudness, -14);
  EXPECT_LT(meter.true_peak, -1);
}

}  // namespace
}  // namespace fracas
