// Limits on how often an address may try something. Time is passed in.
#pragma once

#include <mutex>

#include "server/net/limits.hpp"
#include "server/service/address_limits.hpp"

namespace fracas {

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
