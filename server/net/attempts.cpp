#include "server/net/attempts.hpp"

namespace fracas {

void PasswordGuard::set_limits(const HostLimits& limits) {
  const std::scoped_lock lock{mutex_};
  rate_in_all_ = {limits.wrong_passwords_per_minute};
  rate_per_address_ = {limits.wrong_passwords_per_address_per_minute};
}

// The limit in all spares those who have made no mistake, or guessers could lock everyone out.
bool PasswordGuard::may_try(const IpAddress& address, Instant now) {
  const std::scoped_lock lock{mutex_};
  const RateLimiter& own = per_address_.of(address, now);
  return own.is_untouched(now) ||
         (own.has_room(rate_per_address_, now) && in_all_.has_room(rate_in_all_, now));
}

void PasswordGuard::count_wrong(const IpAddress& address, Instant now) {
  const std::scoped_lock lock{mutex_};
  const bool besieged = !in_all_.take(rate_in_all_, now);
  per_address_.of(address, now)
      .spend(rate_per_address_, now, besieged ? rate_per_address_.count : 1);
}

}  // namespace fracas
