// store-log: writes the logs that this release's format and rules still lack in
// tests/fixtures/logs. One has every type of event and block, and is kept for good with what
// fracas-replay says of it now. The others guard the rules of one mode each, and give way to those
// of the next rules.
#include <cstdio>

#include "proto/pack.pb.h"
#include "server/content/packs.hpp"
#include "shared/catalogue/catalogue.hpp"
#include "shared/pack/load.hpp"
#include "shared/platform/files.hpp"
#include "shared/record/log_disk.hpp"
#include "tests/support/folders.hpp"
#include "tests/support/logs/matches.hpp"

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

void store_lasting_log() {
  const auto log = stored_log_of_this_release();
  if (exists(log)) return;
  const ScratchFolder scratch;
  std::filesystem::copy_file(record_into(scratch.path()), log);
  must(write_file(std::filesystem::path{log}.replace_extension(".jsonl"), exports_of(log)));
  std::puts(log.c_str());
}

// Art is most of a pack, and no part of its rules.
SharedPack without_art(const Pack& pack) {
  proto::Pack message = *pack.message;
  message.clear_picture();
  message.clear_sounds();
  message.clear_images();
  message.clear_samples();
  for (proto::Kind& kind : *message.mutable_kinds()) kind.clear_sprite();
  for (proto::Skill& skill : *message.mutable_skills()) {
    skill.clear_held();
    skill.clear_flash();
    skill.clear_icon();
    skill.clear_sound();
  }
  for (proto::ZoneClass& zone : *message.mutable_zones()) {
    zone.clear_sprite();
    zone.clear_sound();
  }
  for (proto::Banner& banner : *message.mutable_banners()) banner.clear_sound();
  for (proto::Map& map : *message.mutable_maps()) {
    map.clear_backdrops();
    map.mutable_layout()->clear_tiles();
    map.mutable_layout()->clear_layers();
  }
  return must(load_pack(message.SerializeAsString()));
}

void store_log_of_mode(const std::string& name) {
  const auto log = stored_log_of_mode(name);
  if (const auto stored = MatchLog::open(log)) {
    auto cursor = stored->cursor();
    if (cursor.advance() && cursor.entry().rules_version == rules_version) return;
  }
  const ChosenPack chosen = must(open_pack({.pack = name}));
  record_bot_match(log, without_art(*chosen.pack), chosen.rotation.front(),
                   Tick{} + std::chrono::seconds{30});
  std::puts(log.c_str());
}

}  // namespace
}  // namespace fracas

int main() try {
  fracas::store_lasting_log();
  for (const auto& mode : fracas::built_in_packs()) fracas::store_log_of_mode(mode.name);
} catch (const std::exception& error) {
  static_cast<void>(std::fprintf(stderr, "store-log: %s\n", error.what()));
  return 1;
}
