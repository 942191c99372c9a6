#include "server/ops/agones/fleet_member.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "shared/base/diagnostics.hpp"

namespace fracas {
namespace {

// A fleet need not declare the counter or the list, and then each call on it is refused.
template <typename Value>
bool unanswered(const SidecarReply<Value>& reply) {
  return !reply && !reply.error().refused;
}

}  // namespace

FleetMember::FleetMember(std::uint16_t sidecar_port, FleetRooms rooms)
    : sidecar_{sidecar_port}, rooms_{std::move(rooms)} {}

void FleetMember::tend(Instant now, bool healthy) {
  if (healthy && now >= next_ping_ && sidecar_.health()) next_ping_ = now + health_ping_interval;
  if (const auto kept = keep_up(); !kept) {
    diagnostic_rarely(Severity::warning, {}, "Agones sidecar: {}", kept.error().message);
  }
}

void FleetMember::shut_down() {
  drain();
  tend(std::chrono::steady_clock::now(), /*healthy=*/false);
  const auto done = sidecar_.shutdown();
  if (!done) diagnostic(Severity::warning, {}, "Agones sidecar: {}", done.error().message);
}

SidecarReply<> FleetMember::keep_up() {
  // Read first: what follows then sees each allocation that was made under this state.
  const auto state = sidecar_.state();
  if (!state) return tl::unexpected(state.error());
  if (auto handed = hand_back_closed_rooms(); !handed) return handed;
  if (draining_) return show_accepting(false);
  if (auto opened = open_allocated_rooms(*state); !opened) return opened;

  // Going back to Ready would drop an allocation made in the same moment. Leaving can't, once the
  // cluster shows the label that keeps allocations away.
  const bool spent = rooms_ever_ > 0 && held_.empty();
  retired_ = spent && shown_accepting_ == false && !state->accepting;
  if (auto shown = show_accepting(!spent); !shown) return shown;

  if (announced_ || state->allocated) {
    announced_ = true;
    return {};
  }
  return sidecar_.ready().map([&] {
    announced_ = true;
    diagnostic(Severity::info, {}, "told Agones that this server is ready");
  });
}

SidecarReply<> FleetMember::hand_back_closed_rooms() {
  for (auto room = held_.begin(); room != held_.end();) {
    const auto& [name, named] = *room;
    if (rooms_.is_open(name)) {
      ++room;
      continue;
    }
    if (named == Named::by_allocation) {
      if (auto removed = sidecar_.remove_room_name(name); unanswered(removed)) return removed;
    }
    // Never repeated, since it may have counted. If it didn't, a spare room opens and closes again.
    if (const auto counted = sidecar_.change_room_count(-1); !counted) {
      diagnostic(Severity::warning, {.room = name}, "Agones didn't count the room as closed: {}",
                 counted.error().message);
    }
    room = held_.erase(room);
  }
  return {};
}

SidecarReply<> FleetMember::open_allocated_rooms(const GameServerState& state) {
  // In this order, an allocation between the two can't pass for one without a name.
  const auto count = sidecar_.room_count();
  if (unanswered(count)) return tl::unexpected(count.error());
  const auto names = sidecar_.room_names();
  if (unanswered(names)) return tl::unexpected(names.error());

  for (const std::string& name : names.value_or(std::vector<std::string>{})) {
    if (!held_.contains(name)) hold(name, Named::by_allocation);
  }
  auto wanted = std::min<std::int64_t>(count.value_or(0), most_allocated_rooms);
  if (state.allocated && rooms_ever_ == 0 && wanted == 0) {
    // The allocation asked for a whole server, and left the counter alone.
    if (auto counted = sidecar_.change_room_count(1); unanswered(counted)) return counted;
    wanted = 1;
  }
  while (std::ssize(held_) < wanted) hold(fmt::format("room-{}", rooms_ever_ + 1), Named::by_us);
  return {};
}

SidecarReply<> FleetMember::show_accepting(bool accepting) {
  if (shown_accepting_ == accepting) return {};
  return sidecar_.set_accepting(accepting).map([&] { shown_accepting_ = accepting; });
}

void FleetMember::hold(const std::string& name, Named named) {
  ++rooms_ever_;
  if (!held_.emplace(name, named).second) return;
  // One that fails to open is handed back like any that has closed.
  if (const auto opened = rooms_.open(name); !opened) {
    diagnostic(Severity::error, {.room = name}, "can't open the allocated room: {}",
               opened.error().message);
  }
}

}  // namespace fracas
