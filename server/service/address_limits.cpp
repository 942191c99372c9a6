#include "server/service/address_limits.hpp"

namespace fracas {

void AddressTally::remove(const IpAddress& address) {
  const IpAddress subscriber = subscriber_of(address);
  if (--counts_.at(subscriber) == 0) counts_.erase(subscriber);
}

std::size_t AddressTally::count(const IpAddress& address) const {
  const auto found = counts_.find(subscriber_of(address));
  return found == counts_.end() ? 0 : found->second;
}

RateLimiter& AddressRateLimiters::of(const IpAddress& address, Instant now) {
  if (now >= next_sweep_at_) {
    std::erase_if(known_, [&](const auto& entry) { return entry.second.is_untouched(now); });
    next_sweep_at_ = now + std::chrono::seconds{10};
  }
  const IpAddress subscriber = subscriber_of(address);
  const bool fits = known_.size() < most_remembered_addresses || known_.contains(subscriber);
  return fits ? known_[subscriber] : shared_;
}

}  // namespace fracas
