// bench-log [MINUTES]: how fast a long log verifies and seeks, and how fast a crowded one grows.
// Its players act as the swarm's do, without a network.
#include <algorithm>
#include <cstdio>

#include "client/replay/playback.hpp"
#include "server/content/packs.hpp"
#include "shared/record/verify.hpp"
#include "tests/logs/matches.hpp"
#include "tests/support/folders.hpp"

namespace fracas {
namespace {

constexpr int ticks_per_minute = 60 * ticks_per_second;
constexpr int seeks = 300;

template <typename Work>
double seconds_for(Work work) {
  const Instant start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>{std::chrono::steady_clock::now() - start}.count();
}

// The match never ends, so that all of the log is play.
void record_arena(const std::filesystem::path& log, const std::string& map, int players,
                  int ticks) {
  const ChosenPack arena = must(open_pack({.pack = "arena", .maps = {map}}));
  RandomMatch match{arena.pack, players, {.map = arena.rotation.front(), .judging = Switch::off}};
  FileRecorder recorder{log, arena.pack, match.opening()};
  match.play(recorder.scribe(), ticks);
  must(recorder.finish(match.world()));
}

void measure_verifying(const std::filesystem::path& log, int minutes) {
  std::array<double, 3> runs{};
  for (double& seconds : runs) {
    seconds = seconds_for([&] {
      if (!must(verify_log(log)).passed()) throw std::runtime_error{"the log doesn't verify"};
    });
  }
  std::ranges::sort(runs);
  fmt::print("verify: {:.2f} s, {:.0f} times real time (median of {})\n", runs[1],
             60 * minutes / runs[1], runs.size());
}

void measure_seeking(const std::filesystem::path& log) {
  std::optional<Playback> playback;
  const double opening = seconds_for([&] { playback = must(Playback::open(log)); });
  Random random;
  std::vector<double> times;
  for (int seek = 0; seek < seeks; ++seek) {
    // Every other one goes to the worst place: just before a keyframe.
    int tick = random.below(playback->last_tick().number);
    if (seek % 2 == 0) tick += keyframe_interval.count() - 1 - tick % keyframe_interval.count();
    times.push_back(1000 * seconds_for([&] { playback->seek(tick); }));
  }
  std::ranges::sort(times);
  fmt::print("open in the viewer: {:.2f} s\nseek: median {:.1f} ms, longest {:.1f} ms (of {})\n",
             opening, times[times.size() / 2], times.back(), seeks);
}

void measure_growth(const std::filesystem::path& log) {
  constexpr int players = 64;
  constexpr int minutes = 2;
  record_arena(log, "pit", players, 0);
  const auto empty = file_size(log);
  record_arena(log, "pit", players, minutes * ticks_per_minute);
  fmt::print("{} players on pit: {:.1f} kB per player-minute, after {} kB of pack\n", players,
             static_cast<double>(file_size(log) - empty) / (1000 * players * minutes),
             empty / 1000);
}

void measure(int minutes) {
  if (minutes < 1) throw std::invalid_argument{"it needs at least a minute"};
  const ScratchFolder folder;
  const auto log = folder / "match.fracaslog";
  record_arena(log, "meadow", 16, minutes * ticks_per_minute);
  fmt::print("16 players on meadow for {} min: {} kB\n", minutes, file_size(log) / 1000);
  measure_verifying(log, minutes);
  measure_seeking(log);
  measure_growth(log);
}

}  // namespace
}  // namespace fracas

int main(int count, char** words) try {
  fracas::measure(count > 1 ? std::stoi(words[1]) : 60);
} catch (const std::exception& error) {
  static_cast<void>(std::fprintf(stderr, "bench-log [MINUTES]: %s\n", error.what()));
  return 1;
}
