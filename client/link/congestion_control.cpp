#include "client/link/congestion_control.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "shared/wire/limits.hpp"

namespace fracas {
namespace {

using namespace std::chrono_literals;
using Seconds = std::chrono::duration<double>;

// The least delay of a few snapshots is free of most jitter.
constexpr Duration moment_length = 100ms;
constexpr Duration floor_memory = 30s;
constexpr Duration tolerated_queue = 45ms;
// A cut aims at emptying the queue in this time, but leaves at least that share of what came.
constexpr Duration drain_time = 500ms;
constexpr double deepest_cut = 0.35;
// A delay that cutting doesn't shorten in this time is a longer way, and no queue of ours.
constexpr Duration patience = 1200ms;
constexpr Duration least_progress = 20ms;

// Each second: slowly near the rate that the link was last seen to carry, and else quickly.
constexpr double nearness = 1.25;
constexpr double cautious_growth = 1.1;
constexpr double bold_growth = 1.7;
constexpr double least_growth = 800;     // bytes a second
constexpr Duration longest_growth = 1s;  // in one step, as after a pause

// A link with hardly any buffer drops what is too much, with no delay first. Cuts for that are rare
// enough that growth outweighs them where the loss has another cause.
constexpr double tolerated_loss = 0.2;
constexpr Duration between_cuts_for_loss = 4s;

}  // namespace

void CongestionControl::Delays::lower_to(const Delays& other) {
  down = std::min(down, other.down);
  round_trip = std::min(round_trip, other.round_trip);
}

void CongestionControl::Span::add(const Arrival& arrival) {
  bytes += arrival.bytes;
  lost += arrival.lost;
  ++count;
}

double CongestionControl::Span::bytes_per_second(Instant now) const {
  return static_cast<double>(bytes) / Seconds{now - start}.count();
}

void CongestionControl::note(const Arrival& arrival) {
  const Instant now = arrival.at;
  if (!moment_) {
    origin_ = arrival.sent_on;
    moment_ = second_ = floors_[0] = {now};
    return;
  }
  const Seconds sent_at = std::chrono::duration<double, Ticks::period>{std::clamp<double>(
      static_cast<double>(arrival.sent_on.number - origin_.number), -1e10, 1e10)};
  moment_->least.lower_to(
      {now.time_since_epoch() - std::chrono::duration_cast<Duration>(sent_at), arrival.round_trip});
  moment_->add(arrival);
  second_.add(arrival);
  if (now - moment_->start < moment_length) return;

  if (now - floors_[0].start > floor_memory) floors_ = {Span{now}, floors_[0]};
  floors_[0].least.lower_to(moment_->least);
  follow_delay(*moment_, now);
  moment_ = {now};
  if (now - second_.start < 1s) return;
  follow_loss(now);
  second_ = {now};
}

std::optional<std::uint32_t> CongestionControl::budget() const {
  return budget_ ? std::optional{static_cast<std::uint32_t>(*budget_)} : std::nullopt;
}

Duration CongestionControl::queue_in(const Delays& delays) const {
  Delays floor = floors_[0].least;
  floor.lower_to(floors_[1].least);
  return std::min(delays.down - floor.down, delays.round_trip - floor.round_trip);
}

void CongestionControl::follow_delay(const Span& moment, Instant now) {
  const Duration queue = queue_in(moment.least);
  if (queue <= tolerated_queue) {
    backlog_.reset();
    if (!budget_) return;
    const bool is_near = capacity_ / nearness < *budget_ && *budget_ < capacity_ * nearness;
    const double growth = is_near ? cautious_growth : bold_growth;
    const double seconds = Seconds{std::min(now - moment.start, longest_growth)}.count();
    budget_ = std::max(*budget_ * std::pow(growth, seconds), *budget_ + least_growth * seconds);
    if (*budget_ >= most_budget) budget_.reset();
    return;
  }
  if (!backlog_) {
    backlog_ = {now, queue};
    // A message on the stream makes a short one, which passes by itself.
    if (queue < 2 * tolerated_queue) return;
  } else if (std::chrono::abs(queue - backlog_->length) > least_progress) {
    backlog_ = {now, queue};
  } else if (now - backlog_->since > patience) {
    floors_ = {Span{now, moment.least}, Span{}};
    return;
  }
  // Behind a queue, snapshots come at the rate of the link.
  cut_to(std::max(deepest_cut, 1 - Seconds{queue} / drain_time), moment, now);
}

void CongestionControl::follow_loss(Instant now) {
  const double loss =
      static_cast<double>(second_.lost) / static_cast<double>(second_.lost + second_.count);
  // One such second may be chance, or an outage.
  const bool was_lossy = std::exchange(is_lossy_, loss > tolerated_loss);
  if (was_lossy && is_lossy_ && now - cut_at_ > between_cuts_for_loss) cut_to(1, second_, now);
}

void CongestionControl::cut_to(double share, const Span& span, Instant now) {
  capacity_ = span.bytes_per_second(now);
  budget_ = std::clamp<double>(share * capacity_, least_budget, most_budget);
  cut_at_ = now;
}

}  // namespace fracas
