#include "server/ops/serve/resume.hpp"

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "server/ops/store/results.hpp"
#include "server/ops/store/rooms.hpp"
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

// From the last keyframe, since simulating the match may be what brings the server down.
Result<> save_as_aborted(const UnfinishedLog& log, Store& store) {
  const auto restored = restore_match(log.path, log.index.chapters.back().first);
  if (!restored) return fail(restored.error());
  return store.now(saved_owners, log.origin.room).map([&](const std::vector<Owner>& owners) {
    const auto ending = is_over(restored->world) ? MatchEnding::decided : MatchEnding::aborted;
    store.later(save_result,
                SavedResult{0, wall_time_now(), log.origin.room, log.path.filename(),
                            result_of(*restored->pack, restored->world, ending, owners)});
  });
}

bool has_ended(const UnfinishedLog& log, Store& store) {
  return store.now(has_result, log.path.filename().string()).value_or(false);
}

void set_aside(const UnfinishedLog& log, Store& store, Severity severity, std::string_view why) {
  const About about{.room = log.origin.room};
  const auto warn = [&](const Error& error) {
    diagnostic_text(Severity::warning, about, error.message);
  };
  diagnostic(severity, about, "{} is set aside: {}", log.path.string(), why);
  close_log(log).map_error(warn);
  if (!log.origin.settings.empty() && !has_ended(log, store))
    save_as_aborted(log, store).map_error(warn);
}

Result<Inheritance> restore_with_owners(const UnfinishedLog& log, Store& store) {
  const std::string& room = log.origin.room;
  auto restored = restore_match(log.path);
  if (!restored) return fail(restored.error());
  auto owners = store.now(saved_owners, room);
  if (!owners) return fail(owners.error());

  Inheritance inheritance{std::move(restored->pack), std::move(restored->world),
                          Inheritance::Way::resume, std::move(*owners)};
  diagnostic(
      Severity::info, {.room = room}, "resuming {} at tick {}, for {} players", log.path.string(),
      inheritance.world.tick.number,
      std::ranges::count(inheritance.world.players, Controller::person, &Player::controller));
  if (restored->lost > Ticks{}) {
    diagnostic(Severity::warning, {.room = room}, "{} ticks of play are lost: {}",
               restored->lost.count(), restored->cause);
  }
  return inheritance;
}

Result<> inherit(RoomRequest& request, const UnfinishedLog& log, Store& store,
                 CrashLoopGuard& guard) {
  auto watch = guard.admit(log.origin.room, log.path, log.index.last_tick());
  if (!watch) return fail("the server keeps dying when it resumes this match");
  watch->begin_turn();
  auto inheritance = restore_with_owners(log, store);
  watch->end_turn();
  if (!inheritance) return fail(inheritance.error());
  request.inheritance = std::move(*inheritance);
  request.log = log;
  request.watch = std::move(watch);
  return {};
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

Result<> reopen_rooms(Rooms& rooms, RoomPlanner& planner, Store& store, CrashLoopGuard& guard,
                      const std::filesystem::path& logs) {
  const auto saved = store.now(saved_rooms);
  if (!saved) return fail(saved.error());
  auto [unfinished, unreadable] = find_unfinished_logs(logs);
  for (const Error& error : unreadable) diagnostic_text(Severity::warning, {}, error.message);

  // Logs are set aside first, while the store still knows whose players they have.
  std::vector<RoomRequest> requests = rooms_to_reopen(planner, *saved);
  std::map<std::string, UnfinishedLog> resumable;
  for (UnfinishedLog& log : unfinished) {
    const std::string room = log.origin.room;
    const auto before = std::ranges::find(*saved, room, &SavedRoom::name);
    const auto is_the_same_room = [&](const RoomRequest& request) {
      return request.plan.settings.name == room && request.plan.content == before->content;
    };
    if (has_ended(log, store)) {
      set_aside(log, store, Severity::warning, "its match has ended, as the store knows");
    } else if (log.origin.settings.empty() || before == saved->end() || resumable.contains(room) ||
               std::ranges::none_of(requests, is_the_same_room)) {
      set_aside(log, store, Severity::warning, "no room has its name, pack and maps");
    } else {
      resumable.emplace(room, std::move(log));
    }
  }
  for (RoomRequest& request : requests) {
    if (const auto log = resumable.find(request.plan.settings.name); log != resumable.end()) {
      const auto inherited = inherit(request, log->second, store, guard);
      if (!inherited) set_aside(log->second, store, Severity::error, inherited.error().message);
    }
    open_or_report(rooms, std::move(request));
  }

  for (const SavedRoom& room : *saved) {
    if (!rooms.contains(room.name)) store.later(delete_room, room.name);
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
  settings.pack = restored->pack;
  settings.rotation = {restored->world.match.map};
  settings.max_players = std::max(settings.max_players, restored->world.players.size());
  if (fills_with_bots) settings.bots = std::max(settings.bots, restored->world.players.size());
  return RoomRequest{
      .plan = {std::move(settings)},
      .inheritance = Inheritance{std::move(restored->pack), std::move(restored->world),
                                 Inheritance::Way::take_over}};
}

}  // namespace fracas
