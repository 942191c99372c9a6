// Limits on how often an address may try something. Time is passed in.
#pragma once

#include <map>
#include <mutex>

#include "server/net/limits.hpp"
#include "shared/base/rate_limiter.hpp"
#include "shared/transport/address.hpp"

namespace fracas {

// One for each subscriber, forgotten once it is restored. When it holds as many as it may, the
// addresses that it doesn't know share one.
class AddressRateLimiters {
 public:
  RateLimiter& of(const IpAddress& address, Instant now);

 private:
  std::map<IpAddress, RateLimiter> known_;
  RateLimiter shared_;
  Instant next_sweep_at_ = Instant::min();
};

// Counts wrong passwords. Any thread may use it.
class PasswordGuard {
 public:
  void set_limits(const HostLimits& limits);
  [[nodiscard]] bool may_try(const IpAddress& address, Instant now);
  void count_wrong(const IpAddress& address, Instant now);

 private:
  std::mutex mutex_;
  Rate rate_in_all_{HostLimits{}.wrong_passwords_per_minute};
  Rate rate_per_address_{HostLimits{}.wrong_passwords_per_address_per_minute};
  RateLimiter in_all_;
  AddressRateLimiters per_address_;
};

}  // namespace fracas
