#include "server/ops/serve/resume.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "server/ops/store/rooms.hpp"
#include "shared/base/journal.hpp"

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
      journal(Severity::error, {.room = room.name}, "can't reopen: {}", plan.error().message);
    }
  }
  return requests;
}

void abandon(const UnfinishedLog& log, Severity severity, std::string_view why) {
  const About about{.room = log.origin.room};
  journal(severity, about, "{} is set aside: {}", log.path.string(), why);
  if (const auto closed = close_log(log); !closed) {
    journal_text(Severity::warning, about, closed.error().message);
  }
}

Result<Inheritance> restore_with_owners(const UnfinishedLog& log, Store& store) {
  const std::string& room = log.origin.room;
  auto restored = restore_match(log.path);
  if (!restored) return fail(restored.error());
  auto owners = store.now(saved_owners, room);
  if (!owners) return fail(owners.error());

  Inheritance inheritance{std::move(restored->pack), std::move(restored->world)};
  for (const Owner& owner : *owners) {
    // The store may know of a join that the log lost, whose id will be given out again.
    if (find_player(inheritance.world, owner.player)) {
      inheritance.owners.push_back(owner);
    } else {
      store.later(delete_owner, room, owner);
    }
  }
  journal(Severity::info, {.room = room}, "resuming {} at tick {}, for {} players",
          log.path.string(), inheritance.world.tick.number, inheritance.owners.size());
  if (restored->lost > Ticks{}) {
    journal(Severity::warning, {.room = room}, "{} ticks of play are lost: {}",
            restored->lost.count(), restored->cause);
  }
  return inheritance;
}

Result<> inherit(RoomRequest& request, const UnfinishedLog& log, Store& store,
                 Probation& probation) {
  auto watch = probation.admit(log.origin.room, log.path, log.index.last_tick());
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
  if (!opened) journal(Severity::error, {.room = name}, "can't reopen: {}", opened.error().message);
}

}  // namespace

Result<> reopen_rooms(Rooms& rooms, RoomPlanner& planner, Store& store, Probation& probation,
                      const std::filesystem::path& logs) {
  const auto saved = store.now(saved_rooms);
  if (!saved) return fail(saved.error());
  auto [unfinished, unreadable] = find_unfinished_logs(logs);
  for (const Error& error : unreadable) journal_text(Severity::warning, {}, error.message);

  for (RoomRequest& request : rooms_to_reopen(planner, *saved)) {
    const std::string& name = request.plan.settings.name;
    const auto before = std::ranges::find(*saved, name, &SavedRoom::name);
    const auto log = std::ranges::find_if(unfinished, [&](const UnfinishedLog& candidate) {
      return candidate.origin.room == name && !candidate.origin.settings.empty();
    });
    const bool resumes = log != unfinished.end() && before != saved->end() &&
                         before->content == request.plan.content;
    if (resumes) {
      const auto inherited = inherit(request, *log, store, probation);
      if (!inherited) abandon(*log, Severity::error, inherited.error().message);
      unfinished.erase(log);
    }
    open_or_report(rooms, std::move(request));
  }

  for (const UnfinishedLog& log : unfinished) {
    abandon(log, Severity::warning, "no room has its name, pack and maps");
  }
  for (const SavedRoom& room : *saved) {
    if (!rooms.contains(room.name)) store.later(delete_room, room.name);
  }
  return {};
}

Result<RoomRequest> take_over_room(const RoomConfig& config, const std::filesystem::path& log,
                                   Tick tick) {
  auto restored = restore_match(log, tick);
  if (!restored) return fail(restored.error());
  if (restored->lost > Ticks{}) {
    journal(Severity::warning, {}, "starting from tick {} instead: {}", restored->world.tick.number,
            restored->cause);
  }
  RoomSettings settings = config.settings;
  if (settings.name.empty()) settings.name = restored->pack->name;
  settings.pack = restored->pack;
  settings.rotation = {restored->world.match.map};
  settings.max_players = std::max(settings.max_players, restored->world.players.size());
  return RoomRequest{
      .plan = {std::move(settings)},
      .inheritance = Inheritance{std::move(restored->pack), std::move(restored->world),
                                 Inheritance::Way::take_over}};
}

}  // namespace fracas
