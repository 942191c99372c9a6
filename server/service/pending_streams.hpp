// The streams that are in no room, on their way in or out. Each costs memory and a descriptor and
// may be a stranger's, so they are few and short-lived. Time is passed in.
#pragma once

#include <optional>
#include <set>
#include <unordered_map>

#include "server/service/address_limits.hpp"
#include "shared/base/time.hpp"
#include "shared/wire/seal.hpp"

namespace fracas {

[[nodiscard]] ConnectionId random_connection_id();

class PendingStreams {
 public:
  void enter(ConnectionId connection, const IpAddress& address, Instant deadline);
  // Does nothing if it isn't here.
  void leave(ConnectionId connection);

  [[nodiscard]] std::size_t size() const { return stays_.size(); }
  [[nodiscard]] std::size_t count(const IpAddress& address) const { return tally_.count(address); }
  // The one whose time runs out first, if that is by `moment`.
  [[nodiscard]] std::optional<ConnectionId> due_by(Instant moment) const;

 private:
  struct Stay {
    IpAddress address;
    Instant deadline;
  };

  std::unordered_map<ConnectionId, Stay> stays_;
  std::set<std::pair<Instant, ConnectionId>> by_deadline_;
  AddressTally tally_;
};

}  // namespace fracas
