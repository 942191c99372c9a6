// What all parts of a room work with: its settings, time, chance, and ways to the outside.
#pragma once

#include <array>

#include "server/room/ports.hpp"
#include "server/room/status.hpp"
#include "shared/base/journal.hpp"
#include "shared/wire/beat.hpp"
#include "shared/wire/snapshot_writer.hpp"

namespace fracas {

// A room measures waits in its own ticks, so time in which it slept or was stopped doesn't count.
class RoomClock {
 public:
  explicit RoomClock(Beat first) : beat_(first) {}

  Beat beat() const { return beat_; }  // the last that was stepped
  Instant now() const { return now_; }
  // Only of those that a client may still acknowledge.
  Instant time_of(Beat beat) const { return times_[slot_of(beat)]; }

  void set(Instant now) { now_ = now; }
  void advance() {
    beat_ = beat_ + Ticks{1};
    times_[slot_of(beat_)] = now_;
  }

 private:
  std::size_t slot_of(Beat beat) const {
    return static_cast<std::size_t>(beat.number) % times_.size();
  }

  Beat beat_;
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

struct RoomContext {
  RoomSettings settings;
  RoomOutlet& outlet;
  RoomObserver& observer;
  RoomClock clock;
  SecretRandom random;
  RoomCounters counters;

  About about(std::string_view player = {}) const { return {settings.name, player}; }
};

}  // namespace fracas
