// fracas-log-bench [MINUTES [LOG]]: how fast a long log of 16 players verifies and seeks, and how
// soon the viewer has the first scene of a day's log and of a minute's, as JSON. Given a LOG, it
// only writes the long one. Its players act as the swarm's do, without a network.
#include <algorithm>
#include <cstdio>

#include "client/replay/playback.hpp"
#include "server/content/packs.hpp"
#include "shared/record/verify.hpp"
#include "tests/support/folders.hpp"
#include "tests/support/logs/matches.hpp"

namespace fracas {
namespace {

constexpr int ticks_per_minute = 60 * ticks_per_second;
constexpr int minutes_per_day = 24 * 60;
constexpr int seeks = 300;
constexpr int openings = 21;

template <typename Work>
double seconds_for(Work work) {
  const Instant start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>{std::chrono::steady_clock::now() - start}.count();
}

// The match never ends, so that all of the log is play.
void record_arena(const std::filesystem::path& log, int minutes, int players = 16) {
  if (minutes < 1 || minutes > minutes_per_day)
    throw std::invalid_argument{"from 1 to 1440 minutes"};
  const ChosenPack arena = must(open_pack({.pack = "arena"}));
  RandomMatch match{arena.pack, players, {.map = arena.rotation.front(), .judging = Switch::off}};
  FileRecorder recorder{log, arena.pack, match.opening()};
  match.play(recorder.recorder(), minutes * ticks_per_minute);
  must(recorder.finish(match.world()));
}

double seconds_to_verify(const std::filesystem::path& log) {
  return seconds_for([&] {
    if (!must(verify_log(log)).passed()) throw std::runtime_error{"the log doesn't verify"};
  });
}

// Shortest first.
std::vector<double> seconds_to_seek(Playback& playback) {
  Random random;
  std::vector<double> times;
  for (int seek = 0; seek < seeks; ++seek) {
    // Every other one goes to the worst place: just before a keyframe.
    int tick = random.below(playback.ticks().last.number);
    if (seek % 2 == 0) tick += keyframe_interval.count() - 1 - tick % keyframe_interval.count();
    times.push_back(seconds_for([&] { playback.seek(tick); }));
  }
  std::ranges::sort(times);
  return times;
}

// All that the viewer does with a log before it draws.
double seconds_to_first_scene(const std::filesystem::path& log) {
  std::optional<Playback> playback;
  return seconds_for([&] {
    playback = must(Playback::open(log));
    playback->seek(0);
  });
}

// The medians for a minute and for a day. Two players keep the day quick to record.
std::array<double, 2> seconds_to_first_scenes(const ScratchFolder& folder) {
  const std::array logs{folder / "minute.fracaslog", folder / "day.fracaslog"};
  record_arena(logs[0], 1, 2);
  record_arena(logs[1], minutes_per_day, 2);
  std::array<std::vector<double>, 2> times;
  for (std::size_t turn = 0; turn < 2 * openings; ++turn) {
    times.at(turn % 2).push_back(seconds_to_first_scene(logs.at(turn % 2)));
  }
  for (std::vector<double>& each : times) std::ranges::sort(each);
  return {times[0][openings / 2], times[1][openings / 2]};
}

void measure(int minutes) {
  const ScratchFolder folder;
  // First, as a log that is open keeps the pack loaded for the others.
  const auto [minute, day] = seconds_to_first_scenes(folder);
  const auto log = folder / "long.fracaslog";
  record_arena(log, minutes);
  const double verifying = seconds_to_verify(log);
  std::optional<Playback> playback;
  const double opening = seconds_for([&] { playback = must(Playback::open(log)); });
  const std::vector<double> seeking = seconds_to_seek(*playback);
  fmt::print(R"({{"verify_times_real_time": {:.0f}, "viewer_open_ms": {:.0f}, )"
             R"("seek_median_ms": {:.1f}, "seek_longest_ms": {:.1f}, )"
             R"("first_scene_of_a_day_ms": {:.1f}, "first_scene_day_to_minute": {:.2f}}})"
             "\n",
             60 * minutes / verifying, 1000 * opening, 1000 * seeking[seeks / 2],
             1000 * seeking.back(), 1000 * day, day / minute);
}

}  // namespace
}  // namespace fracas

int main(int count, char** words) try {
  const int minutes = count > 1 ? std::stoi(words[1]) : 60;
  if (count > 2) {
    fracas::record_arena(words[2], minutes);
  } else {
    fracas::measure(minutes);
  }
} catch (const std::exception& error) {
  static_cast<void>(std::fprintf(stderr, "fracas-log-bench [MINUTES [LOG]]: %s\n", error.what()));
  return 1;
}
