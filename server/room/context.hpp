// What all parts of a room work with: its settings, time, chance, and ways to the outside.
#pragma once

#include <array>

#include "server/room/ports.hpp"
#include "server/room/status.hpp"
#include "shared/base/diagnostics.hpp"
#include "shared/wire/room_tick.hpp"
#include "shared/wire/snapshot_writer.hpp"

namespace fracas {

// A room measures waits in its own ticks, so time in which it slept or was stopped doesn't count.
class RoomClock {
 public:
  explicit RoomClock(RoomTick first) : room_tick_(first) {}

  RoomTick room_tick() const { return room_tick_; }  // the last that was stepped
  Instant now() const { return now_; }
  // Only of those that a client may still acknowledge.
  Instant time_of(RoomTick room_tick) const { return times_[slot_of(room_tick)]; }

  void set(Instant now) { now_ = now; }
  void advance() {
    room_tick_ = room_tick_ + Ticks{1};
    times_[slot_of(room_tick_)] = now_;
  }

 private:
  std::size_t slot_of(RoomTick room_tick) const {
    return static_cast<std::size_t>(room_tick.number) % times_.size();
  }

  RoomTick room_tick_;
  Instant now_;
  std::array<Instant, SnapshotWriter::baseline_life.count()> times_{};
};

// Numbers that no client can guess, even from the earlier ones.
class SecretRandom {
 public:
  explicit SecretRandom(std::uint64_t seed) : seed_(seed) {}

  std::uint64_t next() { return leading_number(sha256(fmt::format("{} {}", seed_, ++draws_))); }

 private:
  std::uint64_t seed_;
  std::uint64_t draws_ = 0;
};

// Tells the observer of each change, so that none is lost with the server.
class SavedEvening {
 public:
  SavedEvening(Evening evening, RoomObserver& observer)
      : evening_(std::move(evening)), observer_(observer) {}

  const Evening* operator->() const { return &evening_; }

  void change(const auto& edit) {
    const Evening before = evening_;
    edit(evening_);
    if (evening_ != before) observer_.evening_changed(evening_);
  }

 private:
  Evening evening_;
  RoomObserver& observer_;
};

struct RoomContext {
  RoomSettings settings;
  RoomOutlet& outlet;
  RoomObserver& observer;
  RoomClock clock;
  SecretRandom random;
  SavedEvening evening;
  RoomCounters counters;

  About about(std::string_view player = {}) const { return {settings.name, player}; }
};

}  // namespace fracas
