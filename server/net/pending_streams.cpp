#include "server/net/pending_streams.hpp"

namespace fracas {

void AddressTally::remove(const IpAddress& address) {
  const IpAddress subscriber = subscriber_of(address);
  if (--counts_.at(subscriber) == 0) counts_.erase(subscriber);
}

std::size_t AddressTally::count(const IpAddress& address) const {
  const auto found = counts_.find(subscriber_of(address));
  return found == counts_.end() ? 0 : found->second;
}

void PendingStreams::enter(ConnectionId connection, const IpAddress& address, Instant deadline) {
  leave(connection);
  stays_[connection] = {address, deadline};
  by_deadline_.emplace(deadline, connection);
  tally_.add(address);
}

void PendingStreams::leave(ConnectionId connection) {
  const auto stay = stays_.extract(connection);
  if (stay.empty()) return;
  by_deadline_.erase({stay.mapped().deadline, connection});
  tally_.remove(stay.mapped().address);
}

std::optional<ConnectionId> PendingStreams::due_by(Instant moment) const {
  if (by_deadline_.empty() || by_deadline_.begin()->first > moment) return std::nullopt;
  return by_deadline_.begin()->second;
}

}  // namespace fracas
