#include "server/ops/serve/rooms.hpp"

#include <algorithm>
#include <random>
#include <utility>

#include "server/ops/store/rooms.hpp"
#include "shared/base/diagnostics.hpp"

namespace fracas {
namespace {

std::uint64_t random_seed() {
  std::random_device device;
  return std::uniform_int_distribution<std::uint64_t>{}(device);
}

}  // namespace

Rooms::Rooms(Host& host, const Digest& server_key, Storage storage, AdminDesk& desk, Mutes mutes,
             bool resumable)
    : host_{host},
      server_key_{server_key},
      storage_{storage},
      desk_{desk},
      mutes_{std::move(mutes)},
      resumable_{resumable} {}

Result<> Rooms::open(RoomRequest request) {
  const RoomSettings& settings = request.plan.settings;
  if (contains(settings.name)) return fail(R"(a room named "{}" is open)", settings.name);
  if (open_.size() >= most_rooms) return fail("{} rooms are open, which is the limit", most_rooms);

  // The store knows each room's pack and maps, which a reload may change under a recorder.
  const LogOrigin origin{settings.name, resumable_ ? "in the store" : ""};
  if (!request.inheritance) storage_.store.later(delete_room, settings.name);
  Open room{
      request.opener,
      std::move(request.order),
      storage_.disk.recorder(origin, std::move(request.log)),
      std::make_shared<RoomPersistence>(settings.name, storage_, desk_, std::move(request.watch)),
      std::chrono::steady_clock::now(),
      request.memory.changes,
      request.memory.evening != Evening{} || !request.memory.changes.settings.empty()};
  RoomStart start{.seed = random_seed(),
                  .inheritance = std::move(request.inheritance),
                  .server_key = server_key_,
                  .evening = request.memory.evening};
  if (const auto muted = mutes_.find(settings.name); muted != mutes_.end()) {
    start.muted.assign(muted->second.begin(), muted->second.end());
  }
  return host_.open_room(settings, start, room.recorder, room.persistence).map([&] {
    remember(request.plan, room);
    open_.emplace(settings.name, room);
    diagnostic(Severity::info, {.room = settings.name}, "opened with the pack {}, for {} players",
               settings.playlist.front().pack->name, settings.max_players);
    for (const Fault& warning : request.plan.warnings.in_order())
      diagnostic_text(Severity::warning, {.room = settings.name}, describe(warning));
  });
}

Result<> Rooms::close(const std::string& name) {
  if (!shut(name)) return fail(R"(no room is named "{}")", name);
  forget(name);
  return {};
}

void Rooms::forget(const std::string& name) {
  storage_.store.later(delete_room, name);
  storage_.store.later(delete_room_memory, name);
}

bool Rooms::shut(const std::string& name) {
  if (!host_.close_room(name, {RefusalReason::room_closed})) return false;
  diagnostic(Severity::info, {.room = name}, "closed");
  open_.erase(name);
  return true;
}

void Rooms::mute(const std::string& room, const Digest& identity, bool muted) {
  if (muted) {
    mutes_[room].insert(identity);
  } else {
    mutes_[room].erase(identity);
  }
  host_.with_room(room, [&](Room& open) { open.mute(identity, muted); });
  storage_.store.later(save_mute, room, identity, muted);
}

void Rooms::drain() {
  draining_ = true;
  host_.with_each_room([](Room& room) { room.drain(); });
}

Result<> Rooms::change(const std::string& name, const RoomChanges& changes, RoomPlanner& planner) {
  RoomChanges all = open_.at(name).changes;
  all.add(changes);
  return put_in_force(name, all, planner);
}

Result<> Rooms::put_in_force(const std::string& name, const RoomChanges& changes,
                             RoomPlanner& planner) {
  Open& room = open_.at(name);
  if (!room.order && !planner.find_configured(name)) return fail("{} is closing", name);
  return planner.plan(room.order.value_or(RoomOrder{name}), changes).map([&](const RoomPlan& plan) {
    room.changes = changes;
    storage_.store.later(save_changes, name, changes);
    configure(plan);
  });
}

Words Rooms::reconfigure(RoomPlanner& planner) {
  Words closing;
  for (auto& [name, room] : open_) {
    if (!std::exchange(room.changes, {}).settings.empty())
      storage_.store.later(save_changes, name, RoomChanges{});
    const RoomPlan* configured = planner.find_configured(name);
    if (configured && room.opener != Opener::allocation) {
      room.opener = Opener::config;
      room.order.reset();
      configure(*configured);
    } else if (!room.order) {
      diagnostic(Severity::info, {.room = name},
                 "is gone from the config, and closes after its match");
      host_.with_room(name, [](Room& leaving) { leaving.drain(); });
      closing.push_back(name);
    } else if (const auto plan = planner.plan(*room.order)) {
      configure(*plan);
    } else {
      diagnostic(Severity::warning, {.room = name}, "keeps its settings: {}", plan.error().message);
    }
  }
  return closing;
}

void Rooms::tend(Instant now, Duration longest_empty, RoomPlanner* planner) {
  for (const RoomStatus& status : host_.statuses()) {
    Open& room = open_.at(status.name);
    if (auto log = room.persistence->fetched_log()) {
      host_.with_room(status.name, [&](Room& asking) { asking.supply_log(std::move(*log)); });
    }
    const bool occupied = status.people + status.spectators > status.idle;
    if (occupied) room.last_occupied = now;
    room.is_in_evening |= occupied;
    if (room.is_in_evening && now - room.last_occupied > longest_break) {
      room.is_in_evening = false;
      host_.with_room(status.name, [](Room& empty) { empty.end_evening(); });
      if (planner && !room.changes.settings.empty())
        std::ignore = put_in_force(status.name, {}, *planner);
    }
    const bool expired =
        room.opener == Opener::allocation && now - room.last_occupied > longest_empty;
    if (occupied || (!status.draining && !expired)) continue;
    // After a drain, the next start opens it again.
    const bool reopens =
        room.opener == Opener::admin || (room.opener == Opener::config && draining_);
    shut(status.name);
    if (!reopens) forget(status.name);
  }
}

std::set<std::filesystem::path> Rooms::logs_in_use() const {
  std::set<std::filesystem::path> logs;
  for (const auto& entry : open_) {
    host_.with_room(entry.first,
                    [&](Room& /*room*/) { logs.insert(entry.second.recorder->path()); });
  }
  return logs;
}

std::set<std::filesystem::path> Rooms::pack_files() const {
  std::set<std::filesystem::path> files;
  for (const auto& [name, room] : open_) files.insert(room.files.begin(), room.files.end());
  return files;
}

void Rooms::remember(const RoomPlan& plan, Open& room) {
  room.files = plan.files;
  if (room.order) room.order->last_password = plan.settings.password;
  storage_.store.later(save_room,
                       SavedRoom{plan.settings.name, plan.content,
                                 room.opener == Opener::admin ? room.order : std::nullopt});
}

void Rooms::configure(const RoomPlan& plan) {
  host_.with_room(plan.settings.name, [&](Room& room) {
    room.configure(plan.settings);
    room.drain(draining_);  // it may be back in the config, having been gone
  });
  remember(plan, open_.at(plan.settings.name));
}

}  // namespace fracas
