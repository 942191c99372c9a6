// The client's two clocks, in room ticks. One runs ahead of the server, just far enough for input
// to arrive in time; the other runs behind the snapshots, just far enough never to run out of them.
#pragma once

#include <array>
#include <cstddef>
#include <optional>

#include "shared/wire/room_tick.hpp"

namespace fracas {

class ClientClock {
 public:
  explicit ClientClock(Instant start) : start_(start), lossy_until_(start + first_caution) {}

  // A snapshot has come.
  void note_arrival(RoomTick room_tick, Instant now);
  // Input that fell due at `due` reached the server in time for `room_tick`, and no earlier one.
  void note_delivery(RoomTick room_tick, Instant due);
  void note_loss(Instant now) { lossy_until_ = now + loss_memory; }

  // Both clocks move toward their targets without a jolt, unless they are far off.
  void advance(Instant now);

  bool is_set() const { return lead_.has_value(); }
  bool is_lossy() const { return now_ < lossy_until_; }
  double ahead() const { return local(now_) + *lead_; }
  double behind() const { return local(now_) + lag_; }
  // Where the newest snapshot would be on a perfect day.
  double arrivals() const { return local(now_) + arrivals_.highest_of_newest(recent); }

 private:
  static constexpr std::chrono::seconds first_caution{3};
  static constexpr std::chrono::seconds loss_memory{10};
  static constexpr std::size_t recent = 8;

  // The last few seconds of a measurement.
  class Samples {
   public:
    static constexpr std::size_t capacity = 96;

    void add(double sample) { samples_[count_++ % capacity] = sample; }
    bool empty() const { return count_ == 0; }
    double lowest_of_newest(std::size_t count) const;
    double highest_of_newest(std::size_t count) const;

   private:
    std::array<double, capacity> samples_{};
    std::size_t count_ = 0;
  };

  double local(Instant instant) const;

  Instant start_;
  Instant now_;
  Instant lossy_until_;
  std::optional<RoomTick> newest_;
  // Each is a room tick minus the local time.
  Samples arrivals_;
  Samples reserves_;  // of the snapshot before the one that arrived
  Samples deliveries_;
  std::optional<double> lead_;
  double lag_ = 0;
};

}  // namespace fracas
