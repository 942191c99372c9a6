// store-log: adds a log of this release's format and rules to those that the tests keep for good,
// and beside it what fracas-replay says of it now. The match has every type of event and block.
#include <cstdio>

#include "shared/base/files.hpp"
#include "shared/record/log_disk.hpp"
#include "tests/logs/matches.hpp"
#include "tests/support/folders.hpp"

namespace fracas {
namespace {

void step_with(RandomMatch& match, Recorder& recorder, std::vector<Event> events) {
  match.step(std::move(events));
  recorder.record(match.events(), match.world(), match.outcomes());
}

std::filesystem::path record_into(const std::filesystem::path& folder) {
  const LogOrigin origin{"stored", "settings"};
  RandomMatch match{tiny_pack(), 4, {.seed = 1}};
  LogDisk disk{{.folder = folder, .reserve_bytes = 0}};
  auto recorder = disk.recorder(origin);
  recorder->begin(match.pack(), match.world(), match.outcomes());
  match.play(*recorder, 400);
  recorder->chat("player-1", "你好");
  step_with(match, *recorder,
            {{PlayerId{5}, Join{"Ωmega", Controller::bot}},
             {PlayerId{2}, TakeOver{"heir"}},
             {PlayerId{3}, ChangeTeam{Team{1}}},
             {PlayerId::none, Remove{match.world().entities.back().id}}});
  match.play(*recorder, 300);
  recorder->suspend(match.world());
  disk.drain();

  recorder = disk.recorder(origin, find_unfinished_logs(folder).logs.at(0));
  recorder->resume(match.pack(), match.world());
  step_with(match, *recorder, {{PlayerId{4}, Leave{}}});
  match.play(*recorder, 190);
  step_with(match, *recorder, {{PlayerId::none, EndMatch{}}});
  match.play(*recorder, 7);
  recorder->finish(match.world());
  return recorder->path();
}

void store_log() {
  const auto log = stored_log_of_this_release();
  const ScratchFolder scratch;
  // It refuses to replace a stored log.
  std::filesystem::copy_file(record_into(scratch.path()), log);
  must(write_file(std::filesystem::path{log}.replace_extension(".jsonl"), exports_of(log)));
  std::puts(log.c_str());
}

}  // namespace
}  // namespace fracas

int main() try { fracas::store_log(); } catch (const std::exception& error) {
  static_cast<void>(std::fprintf(stderr, "store-log: %s\n", error.what()));
  return 1;
}
