#include "server/ops/serve/resume.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <utility>
#include <vector>

#include <fmt/ranges.h>

#include "server/ops/serve/run_recovery.hpp"
#include "server/ops/store/results.hpp"
#include "server/ops/store/rooms.hpp"
#include "server/story/scorekeeper.hpp"
#include "shared/base/diagnostics.hpp"
#include "shared/sim/queries.hpp"

namespace fracas {
namespace {

std::vector<RoomRequest> rooms_to_reopen(RoomPlanner& planner,
                                         const std::vector<SavedRoom>& saved) {
  std::vector<RoomRequest> requests;
  for (const RoomPlan& plan : planner.configured()) requests.push_back({plan});
  for (const SavedRoom& room : saved) {
    if (!room.order || planner.find_configured(room.name)) continue;
    if (auto plan = planner.plan(*room.order)) {
      requests.push_back({std::move(*plan), Opener::admin, room.order});
    } else {
      diagnostic(Severity::error, {.room = room.name}, "can't reopen: {}", plan.error().message);
    }
  }
  return requests;
}

void recall(RoomRequest& request, RoomMemory memory, RoomPlanner& planner, Store& store) {
  const std::string name = request.plan.settings.name;
  if (!memory.changes.settings.empty()) {
    if (auto plan = planner.plan(request.order.value_or(RoomOrder{name}), memory.changes)) {
      request.plan = std::move(*plan);
      diagnostic(Severity::info, {.room = name},
                 "keeps what `admin set` changed, until a reload: {}",
                 fmt::join(memory.changes.settings | std::views::keys, ", "));
    } else {
      diagnostic(Severity::warning, {.room = name}, "drops what `admin set` changed: {}",
                 plan.error().message);
      store.later(save_changes, name, memory.changes = {});
    }
  }
  request.memory = std::move(memory);
}

// From the last keyframe, since simulating the match may be what brings the server down.
Result<> save_as_aborted(const UnfinishedLog& log, Storage storage) {
  const auto restored = restore_match(log.path, log.index.chapters.back().first);
  if (!restored) return fail(restored.error());
  return storage.store.now(saved_owners, log.origin.room)
      .map([&](const std::vector<Owner>& owners) {
        const auto ending = is_over(restored->world) ? MatchEnding::decided : MatchEnding::aborted;
        storage.results.enter(
            log.origin.room,
            {result_of(*restored->pack, restored->world, ending, owners), log.path});
      });
}

bool has_ended(const UnfinishedLog& log, Store& store) {
  return store.now(has_result, log.path.filename().string()).value_or(false);
}

void recover_runs_or_warn(const UnfinishedLog& log, Tick last, Storage storage) {
  if (const auto recovered = recover_runs(log, last, storage); !recovered)
    diagnostic_text(Severity::warning, {.room = log.origin.room}, recovered.error().message);
}

void set_aside(const UnfinishedLog& log, Storage storage, Severity severity, std::string_view why) {
  const About about{.room = log.origin.room};
  const auto warn = [&](const Error& error) {
    diagnostic_text(Severity::warning, about, error.message);
  };
  diagnostic(severity, about, "{} is set aside: {}", log.path.string(), why);
  close_log(log).map_error(warn);
  if (log.origin.settings.empty()) return;
  recover_runs_or_warn(log, log.index.last_tick(), storage);
  if (!has_ended(log, storage.store)) save_as_aborted(log, storage).map_error(warn);
}

Result<Inheritance> restore_with_owners(const std::string& room, const std::filesystem::path& log,
                                        Store& store) {
  auto restored = restore_match(log);
  if (!restored) return fail(restored.error());
  auto owners = store.now(saved_owners, room);
  if (!owners) return fail(owners.error());

  Inheritance inheritance{std::move(restored->pack), std::move(restored->world),
                          Inheritance::Way::resume, std::move(*owners)};
  inheritance.performances = replay::performances_in(log, inheritance.world.tick);
  diagnostic(
      Severity::info, {.room = room}, "resuming {} at tick {}, for {} players", log.string(),
      inheritance.world.tick.number,
      std::ranges::count(inheritance.world.players, Controller::person, &Player::controller));
  if (restored->lost > Ticks{}) {
    diagnostic(Severity::warning, {.room = room}, "{} ticks of play are lost: {}",
               restored->lost.count(), restored->cause);
  }
  return inheritance;
}

Result<> inherit(RoomRequest& request, const std::filesystem::path& log, Tick reached, Store& store,
                 CrashLoopGuard& guard) {
  const std::string& room = request.plan.settings.name;
  auto watch = guard.admit(room, log, reached);
  if (!watch) return fail("the server keeps dying when it resumes this match");
  watch->begin_turn();
  auto inheritance = restore_with_owners(room, log, store);
  watch->end_turn();
  if (!inheritance) return fail(inheritance.error());
  request.inheritance = std::move(*inheritance);
  request.watch = std::move(watch);
  return {};
}

// The result is in the store, so a log that lacks its end costs only the sight of it.
void show_results_again(RoomRequest& request, const std::filesystem::path& logs, Store& store,
                        CrashLoopGuard& guard) {
  std::string& log = request.memory.evening.results_of;
  log = logs / log;
  if (inherit(request, log, Tick{}, store, guard) && is_over(request.inheritance->world)) {
    request.inheritance->way = Inheritance::Way::results;
  } else {
    request.inheritance.reset();
  }
}

// By room. The others are set aside.
std::map<std::string, UnfinishedLog> keep_resumable(std::vector<UnfinishedLog> unfinished,
                                                    std::span<const RoomRequest> requests,
                                                    std::span<const SavedRoom> saved,
                                                    Storage storage) {
  std::map<std::string, UnfinishedLog> resumable;
  for (UnfinishedLog& log : unfinished) {
    const std::string room = log.origin.room;
    const auto before = std::ranges::find(saved, room, &SavedRoom::name);
    const auto is_the_same_room = [&](const RoomRequest& request) {
      return request.plan.settings.name == room && request.plan.content == before->content;
    };
    if (has_ended(log, storage.store)) {
      set_aside(log, storage, Severity::warning, "its match has ended, as the store knows");
    } else if (log.origin.settings.empty() || before == saved.end() || resumable.contains(room) ||
               std::ranges::none_of(requests, is_the_same_room)) {
      set_aside(log, storage, Severity::warning, "no room has its name, pack and maps");
    } else {
      resumable.emplace(room, std::move(log));
    }
  }
  return resumable;
}

void open_or_report(Rooms& rooms, RoomRequest request) {
  const std::string name = request.plan.settings.name;
  const auto watch = request.watch;
  if (watch) watch->begin_turn();
  const auto opened = rooms.open(std::move(request));
  if (watch) watch->end_turn();
  if (!opened)
    diagnostic(Severity::error, {.room = name}, "can't reopen: {}", opened.error().message);
}

}  // namespace

Result<> reopen_rooms(Rooms& rooms, RoomPlanner& planner, Storage storage, CrashLoopGuard& guard,
                      const std::filesystem::path& logs) {
  Store& store = storage.store;
  auto memories = store.now(saved_room_memories);
  if (!memories) return fail(memories.error());
  const auto saved = store.now(saved_rooms);
  if (!saved) return fail(saved.error());
  auto [unfinished, unreadable] = find_unfinished_logs(logs);
  for (const Error& error : unreadable) diagnostic_text(Severity::warning, {}, error.message);

  std::vector<RoomRequest> requests = rooms_to_reopen(planner, *saved);
  for (RoomRequest& request : requests) {
    const std::string name = request.plan.settings.name;
    if (memories->contains(name)) recall(request, memories->at(name), planner, store);
    const auto before = std::ranges::find(*saved, name, &SavedRoom::name);
    if (before == saved->end() || before->content == request.plan.content) continue;
    // Another playlist starts from its beginning.
    Evening& evening = request.memory.evening;
    evening = {.tally = evening.tally, .fixed_teams = evening.fixed_teams};
    store.later(save_evening, name, evening);
  }
  // Logs are set aside first, while the store still knows whose players they have.
  const auto resumable = keep_resumable(std::move(unfinished), requests, *saved, storage);
  for (RoomRequest& request : requests) {
    if (const auto log = resumable.find(request.plan.settings.name); log != resumable.end()) {
      const UnfinishedLog& unfinished_log = log->second;
      const auto inherited =
          inherit(request, unfinished_log.path, unfinished_log.index.last_tick(), store, guard);
      if (inherited) {
        request.log = unfinished_log;
        recover_runs_or_warn(unfinished_log, request.inheritance->world.tick, storage);
      } else {
        set_aside(unfinished_log, storage, Severity::error, inherited.error().message);
      }
    } else if (!request.memory.evening.results_of.empty()) {
      show_results_again(request, logs, store, guard);
    }
    open_or_report(rooms, std::move(request));
  }

  for (const SavedRoom& room : *saved) {
    if (!rooms.contains(room.name)) store.later(delete_room, room.name);
  }
  for (const auto& [name, memory] : *memories) {
    if (!rooms.contains(name)) store.later(delete_room_memory, name);
  }
  return {};
}

Result<RoomRequest> take_over_room(const RoomConfig& config, const std::filesystem::path& log,
                                   Tick tick, bool fills_with_bots) {
  auto restored = restore_match(log, tick);
  if (!restored) return fail(restored.error());
  if (restored->lost > Ticks{}) {
    diagnostic(Severity::warning, {}, "starting from tick {} instead: {}",
               restored->world.tick.number, restored->cause);
  }
  RoomSettings settings = config.settings;
  if (settings.name.empty()) settings.name = restored->pack->name;
  const Match& match = restored->world.match;
  settings.playlist = {{restored->pack, {match.map}, match.options}};
  settings.max_players = std::max(settings.max_players, restored->world.players.size());
  if (fills_with_bots) settings.bots = std::max(settings.bots, restored->world.players.size());
  replay::Performances performances = replay::performances_in(log, restored->world.tick);
  // The score goes with the character, and the accuracy with whoever aimed.
  for (auto& [player, performance] : performances) performance.attacks = {};
  return RoomRequest{.plan = {std::move(settings)},
                     .inheritance = Inheritance{std::move(restored->pack),
                                                std::move(restored->world),
                                                Inheritance::Way::take_over,
                                                {},
                                                std::move(performances)}};
}

}  // namespace fracas
