// A limit on how often something may happen. Time is passed in.
#pragma once

#include <algorithm>
#include <cstddef>

#include "shared/base/time.hpp"

namespace fracas {

// `count` at once, and from then on `count` in each `period`.
struct Rate {
  std::size_t count = 0;
  Duration period = std::chrono::minutes{1};
};

class RateLimiter {
 public:
  [[nodiscard]] bool has_room(Rate rate, Instant now, std::size_t count = 1) const {
    return rate.count > 0 && restored_at_ <= now + rate.period - price_of(rate, count);
  }

  void spend(Rate rate, Instant now, std::size_t count = 1) {
    restored_at_ = std::min(std::max(restored_at_, now) + price_of(rate, count), now + rate.period);
  }

  // Spends one if there is room for it.
  [[nodiscard]] bool take(Rate rate, Instant now) {
    if (!has_room(rate, now)) return false;
    spend(rate, now);
    return true;
  }

  [[nodiscard]] bool is_untouched(Instant now) const { return restored_at_ <= now; }

 private:
  static Duration price_of(Rate rate, std::size_t count) {
    return rate.period / static_cast<Duration::rep>(std::max<std::size_t>(rate.count, 1)) *
           static_cast<Duration::rep>(count);
  }

  Instant restored_at_ = Instant::min();
};

}  // namespace fracas
