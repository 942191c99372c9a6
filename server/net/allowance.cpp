#include "server/net/allowance.hpp"

#include <algorithm>

namespace fracas {
namespace {

Duration cost_of_one(Rate rate) {
  return rate.period / static_cast<Duration::rep>(std::max<std::size_t>(rate.count, 1));
}

}  // namespace

bool Allowance::has_room(Rate rate, Instant now) const {
  return rate.count > 0 && restored_at_ <= now + rate.period - cost_of_one(rate);
}

void Allowance::spend(Rate rate, Instant now, std::size_t count) {
  const Duration cost = cost_of_one(rate) * static_cast<Duration::rep>(count);
  restored_at_ = std::min(std::max(restored_at_, now) + cost, now + rate.period);
}

Allowance& AddressAllowances::of(const IpAddress& address, Instant now) {
  if (now >= next_sweep_at_) {
    std::erase_if(known_, [&](const auto& entry) { return entry.second.is_untouched(now); });
    next_sweep_at_ = now + std::chrono::seconds{10};
  }
  const IpAddress subscriber = subscriber_of(address);
  const bool fits = known_.size() < most_remembered_addresses || known_.contains(subscriber);
  return fits ? known_[subscriber] : shared_;
}

void PasswordGuard::set_limits(const HostLimits& limits) {
  const std::scoped_lock lock{mutex_};
  rate_in_all_ = {limits.wrong_passwords_per_minute};
  rate_per_address_ = {limits.wrong_passwords_per_address_per_minute};
}

// The limit in all spares those who have made no mistake, or guessers could lock everyone out.
bool PasswordGuard::may_try(const IpAddress& address, Instant now) {
  const std::scoped_lock lock{mutex_};
  const Allowance& own = per_address_.of(address, now);
  return own.is_untouched(now) ||
         (own.has_room(rate_per_address_, now) && in_all_.has_room(rate_in_all_, now));
}

void PasswordGuard::count_wrong(const IpAddress& address, Instant now) {
  const std::scoped_lock lock{mutex_};
  const bool besieged = !in_all_.has_room(rate_in_all_, now);
  per_address_.of(address, now)
      .spend(rate_per_address_, now, besieged ? rate_per_address_.count : 1);
  in_all_.spend(rate_in_all_, now);
}

}  // namespace fracas
