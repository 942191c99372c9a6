// fracas-netsim: the network simulation's figures, and its storms by the thousand.
#include <exception>

#include <CLI/CLI.hpp>

#include "shared/base/diagnostics.hpp"
#include "tests/netsim/checks.hpp"
#include "tests/netsim/measurements.hpp"
#include "tests/netsim/packs.hpp"

namespace fracas::netsim {
namespace {

void print_share(std::string_view what, Share share) {
  fmt::print("{:<52} {:>8.3f}%  {} of {}\n", what, share.percent(), share.part, share.whole);
}

void print_figures(Duration span, std::uint64_t seed) {
  fmt::print("150 ms round trip, 0 to 20 ms of jitter and 5% loss each way; seed {}\n", seed);
  print_share("key presses applied on their predicted tick",
              presses_on_time(bad_weather, span, seed));
  print_share("beams that hit a moving target as drawn", beams_that_hit(bad_weather, span, seed));
  Weather lossless = bad_weather;
  lossless.loss = 0;
  for (const std::string_view mode : mode_names) {
    print_share(fmt::format("snapshots that correct, {}", mode),
                snapshots_corrected(built_in(mode), bad_weather, span, seed));
    print_share("  with nothing lost", snapshots_corrected(built_in(mode), lossless, span, seed));
  }
  print_share("snapshots that correct, arena, on the hook",
              snapshots_corrected(built_in("arena"), bad_weather, span, seed, Gait::hooking));
  fmt::print("300 ms round trip and 25% loss\n");
  print_share("players dropped", players_dropped(awful_weather, span, seed));
}

int run_storms(std::uint64_t first, std::uint64_t count) {
  std::uint64_t failures = 0;
  for (std::uint64_t seed = first; seed < first + count; ++seed) {
    if (const Result<> survived = survive_storm(seed); !survived) {
      fmt::print("{}\n", survived.error().message);
      ++failures;
    }
  }
  fmt::print("{} of {} storms failed\n", failures, count);
  return failures == 0 ? 0 : 1;
}

int run(int argc, char** argv) {
  CLI::App app("Plays the real room and real links over a simulated network.");
  app.footer("Examples:\n  fracas-netsim figures\n  fracas-netsim storms --count 5000");
  app.require_subcommand(1)->fallthrough();
  std::uint64_t seed = 1;
  std::uint64_t count = 2000;
  unsigned minutes = 10;
  app.add_option("--seed", seed, "The seed, or the first of the storms'")->capture_default_str();
  CLI::App* figures = app.add_subcommand("figures", "Measures how play feels on a bad network");
  figures->add_option("--minutes", minutes, "Of play for each figure")
      ->check(CLI::Range(1, 600))
      ->capture_default_str();
  app.add_subcommand("storms", "Breaks the network, heals it, and checks each client")
      ->add_option("--count", count, "How many seeds")
      ->capture_default_str();
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  silence_diagnostics_below(Severity::warning);
  if (!figures->parsed()) return run_storms(seed, count);
  print_figures(std::chrono::minutes{minutes}, seed);
  return 0;
}

}  // namespace
}  // namespace fracas::netsim

int main(int argc, char** argv) {
  try {
    return fracas::netsim::run(argc, argv);
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
  }
}
