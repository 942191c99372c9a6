#include "server/service/pending_streams.hpp"

#include "shared/transport/key.hpp"

namespace fracas {

ConnectionId random_connection_id() {
  const auto id = unguessable<ConnectionId>();
  return id == ConnectionId::none ? random_connection_id() : id;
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
