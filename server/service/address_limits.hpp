// Counts and rates for each subscriber. Time is passed in.
#pragma once

#include <map>

#include "shared/base/rate_limiter.hpp"
#include "shared/transport/address.hpp"

namespace fracas {

// Addresses whose recent attempts are remembered.
inline constexpr std::size_t most_remembered_addresses = 65'536;

// How many of something each subscriber has.
class AddressTally {
 public:
  void add(const IpAddress& address) { ++counts_[subscriber_of(address)]; }
  void remove(const IpAddress& address);
  [[nodiscard]] std::size_t count(const IpAddress& address) const;

 private:
  std::map<IpAddress, std::size_t> counts_;
};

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

}  // namespace fracas
