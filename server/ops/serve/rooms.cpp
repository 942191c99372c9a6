#include "server/ops/serve/rooms.hpp"

#include <algorithm>
#include <random>
#include <utility>

#include "server/ops/store/rooms.hpp"
#include "shared/base/journal.hpp"

namespace fracas {
namespace {

std::uint64_t random_seed() {
  std::random_device device;
  return std::uniform_int_distribution<std::uint64_t>{}(device);
}

}  // namespace

Rooms::Rooms(Host& host, Store& store, LogDisk& disk, bool resumable)
    : host_{host}, store_{store}, disk_{disk}, resumable_{resumable} {}

Result<> Rooms::open(RoomRequest request) {
  const RoomSettings& settings = request.plan.settings;
  if (contains(settings.name)) return fail(R"(a room named "{}" is open)", settings.name);
  if (open_.size() >= most_rooms) return fail("{} rooms are open, which is the limit", most_rooms);

  // The store knows each room's pack and maps, which a reload may change under a recorder.
  const LogOrigin origin{settings.name, resumable_ ? "in the store" : ""};
  if (!request.log) store_.later(delete_room, settings.name);
  const Open room{
      request.opener, std::move(request.order), disk_.recorder(origin, std::move(request.log)),
      std::make_shared<Clerk>(settings.name, store_, disk_), std::chrono::steady_clock::now()};
  const RoomStart start{random_seed(), std::move(request.inheritance)};
  return host_.open_room(settings, start, room.recorder, room.clerk).map([&] {
    remember(request.plan, room);
    open_.emplace(settings.name, room);
    journal(Severity::info, {.room = settings.name}, "opened with the pack {}, for {} players",
            settings.pack->name, settings.max_players);
  });
}

Result<> Rooms::close(const std::string& name) {
  if (!host_.close_room(name, {RefusalReason::room_closed})) {
    return fail(R"(no room is named "{}")", name);
  }
  store_.later(delete_room, name);
  journal(Severity::info, {.room = name}, "closed");
  open_.erase(name);
  return {};
}

void Rooms::drain() {
  host_.with_each_room([](Room& room) { room.drain(); });
}

void Rooms::reconfigure(RoomPlanner& planner) {
  for (auto& [name, room] : open_) {
    const RoomPlan* configured = planner.find_configured(name);
    if (configured && room.opener != Opener::allocation) {
      room.opener = Opener::config;
      room.order.reset();
      configure(*configured);
    } else if (!room.order) {
      journal(Severity::info, {.room = name},
              "is gone from the config, and closes after its match");
      host_.with_room(name, [](Room& leaving) { leaving.drain(); });
    } else if (const auto plan = planner.plan(*room.order)) {
      configure(*plan);
    } else {
      journal(Severity::warning, {.room = name}, "keeps its settings: {}", plan.error().message);
    }
  }
}

std::vector<std::string> Rooms::tend(Instant now, Duration longest_empty) {
  std::vector<std::string> closed;
  for (const RoomStatus& status : host_.statuses()) {
    Open& room = open_.at(status.name);
    if (auto log = room.clerk->fetched_log()) {
      host_.with_room(status.name, [&](Room& asking) { asking.supply_log(std::move(*log)); });
    }
    const bool occupied = status.people + status.spectators > 0;
    if (occupied) room.last_occupied = now;
    const bool expired =
        room.opener == Opener::allocation && now - room.last_occupied > longest_empty;
    if (!occupied && (status.draining || expired) && close(status.name))
      closed.push_back(status.name);
  }
  return closed;
}

std::set<std::filesystem::path> Rooms::logs_in_use() const {
  std::set<std::filesystem::path> logs;
  for (const auto& entry : open_) {
    host_.with_room(entry.first,
                    [&](Room& /*room*/) { logs.insert(entry.second.recorder->path()); });
  }
  return logs;
}

void Rooms::remember(const RoomPlan& plan, const Open& room) {
  store_.later(save_room, SavedRoom{plan.settings.name, plan.content,
                                    room.opener == Opener::admin ? room.order : std::nullopt});
}

void Rooms::configure(const RoomPlan& plan) {
  host_.with_room(plan.settings.name, [&](Room& room) { room.configure(plan.settings); });
  remember(plan, open_.at(plan.settings.name));
}

}  // namespace fracas
