#include "client/link/clock.hpp"

#include <algorithm>
#include <cmath>

#include "shared/wire/limits.hpp"

namespace fracas {
namespace {

// All in ticks.
constexpr double safety = 0.5;
constexpr double most_jitter = 5;  // a packet that is later still is a mishap, not the rule
constexpr double shortest_interpolation = 4;
constexpr double largest_slew = 12;

// How much faster or slower than real time a clock may run.
constexpr double hurried_slew = 0.15;
constexpr double gentle_slew = 0.03;

double slewed(double offset, double target, double most_down, double most_up) {
  if (std::abs(target - offset) > largest_slew) return target;
  return std::clamp(target, offset - most_down, offset + most_up);
}

}  // namespace

double ClientClock::Samples::lowest_of_newest(std::size_t count) const {
  double lowest = samples_[(count_ - 1) % capacity];
  for (std::size_t i = count_ - std::min(count, count_); i < count_; ++i) {
    lowest = std::min(lowest, samples_[i % capacity]);
  }
  return lowest;
}

double ClientClock::Samples::highest_of_newest(std::size_t count) const {
  double highest = samples_[(count_ - 1) % capacity];
  for (std::size_t i = count_ - std::min(count, count_); i < count_; ++i) {
    highest = std::max(highest, samples_[i % capacity]);
  }
  return highest;
}

double ClientClock::local(Instant instant) const {
  return std::chrono::duration<double, Ticks::period>(instant - start_).count();
}

void ClientClock::note_arrival(RoomTick room_tick, Instant now) {
  arrivals_.add(static_cast<double>(room_tick.number) - local(now));
  reserves_.add(static_cast<double>(newest_.value_or(room_tick).number) - local(now));
  newest_ = room_tick;
}

void ClientClock::note_delivery(RoomTick room_tick, Instant due) {
  deliveries_.add(static_cast<double>(room_tick.number) - local(due));
}

void ClientClock::advance(Instant now) {
  const double elapsed = lead_ ? local(now) - local(now_) : 0;
  now_ = now;
  if (deliveries_.empty() || arrivals_.empty()) return;

  const double slowest = std::min(deliveries_.highest_of_newest(Samples::capacity),
                                  deliveries_.lowest_of_newest(recent) + most_jitter);
  const double resend = is_lossy() ? packet_interval.count() : 0;
  const double lead = slowest + safety + resend;
  const double fastest = arrivals_.highest_of_newest(recent);
  const double lag = std::clamp(reserves_.lowest_of_newest(Samples::capacity) - safety,
                                fastest - longest_interpolation.count(),
                                fastest - shortest_interpolation - resend / 2);

  // Each hurries toward safety, and gives its margin up slowly.
  lag_ = lead_ ? slewed(lag_, lag, elapsed * hurried_slew, elapsed * gentle_slew) : lag;
  lead_ = lead_ ? slewed(*lead_, lead, elapsed * gentle_slew, elapsed * hurried_slew) : lead;
}

}  // namespace fracas
