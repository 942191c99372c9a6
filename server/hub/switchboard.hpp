// Puts guests through to registered servers, and keeps each one's splice and route.
#pragma once

#include <unordered_map>

#include "server/hub/registry.hpp"
#include "server/hub/splice.hpp"

namespace fracas {

// For the loop's thread.
class Switchboard {
 public:
  Switchboard(Loop& loop, Registry& registry, DatagramRelay& relay, const HubLimits& limits,
              HubCounters& counters)
      : loop_(loop), registry_(registry), relay_(relay), limits_(limits), counters_(counters) {}

  // Tells the guest its verdict, too.
  void put_through(TcpSocket socket, const ServerId& server);

 private:
  struct Guest {
    ServerId server;
    IpAddress ip;
    Ticket relay_end{};
    std::optional<TcpSocket> waiting;  // until the server answers
    std::shared_ptr<Splice> splice;
  };

  CallVerdict judge(const IpAddress& ip, const ServerId& server) const;
  void hang_up(ConnectionId connection);

  Loop& loop_;
  Registry& registry_;
  DatagramRelay& relay_;
  const HubLimits& limits_;
  HubCounters& counters_;
  std::unordered_map<ConnectionId, Guest> guests_;
  AddressTally by_address_;
  std::map<ServerId, std::size_t> by_server_;
};

}  // namespace fracas
