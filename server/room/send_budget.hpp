// Holds a client's snapshots to the bytes a second that it has asked for. They first get smaller,
// and then rarer.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "shared/wire/limits.hpp"
#include "shared/wire/room_tick.hpp"

namespace fracas {

class SendBudget {
 public:
  // 0 lifts the limit.
  void set(std::uint32_t bytes_per_second) {
    bytes_per_second_ = std::clamp(bytes_per_second == 0 ? most_budget : bytes_per_second,
                                   least_budget, most_budget);
  }

  // The largest datagram that may go now; 0 if it is too early for one worth sending.
  [[nodiscard]] std::size_t allowance(RoomTick now) const {
    if (bytes_per_second_ == most_budget) return max_datagram_bytes;
    const std::int64_t credit = credit_on(now);
    if (credit < smallest_worth_sending) return 0;
    return std::min(static_cast<std::size_t>(credit) - datagram_overhead_bytes, max_datagram_bytes);
  }

  void spend(std::size_t datagram_bytes, RoomTick now) {
    if (bytes_per_second_ == most_budget) return;
    credit_ = credit_on(now) - static_cast<std::int64_t>(datagram_bytes + datagram_overhead_bytes);
    spent_on_ = now;
  }

 private:
  // In a smaller one, headers and the own character would leave little for anybody else.
  static constexpr std::int64_t smallest_worth_sending = 200;

  // Little is saved up, since a burst would be a queue.
  std::int64_t credit_on(RoomTick now) const {
    const auto earned_in = [&](std::int64_t ticks) {
      return bytes_per_second_ * ticks / ticks_per_second;
    };
    const std::int64_t waited =
        std::min<std::int64_t>(now.number - spent_on_.number, ticks_per_second);
    return std::min(credit_ + earned_in(waited),
                    smallest_worth_sending + earned_in(packet_interval.count()));
  }

  std::uint32_t bytes_per_second_ = most_budget;
  std::int64_t credit_ = 0;  // in bytes, just after the last that was sent
  RoomTick spent_on_;
};

}  // namespace fracas
