// Passes sealed datagrams between guests and their servers, unchanged, on a thread of its own. An
// end gets none until it has shown its ticket and answered from its address.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <thread>

#include "server/hub/counters.hpp"
#include "server/hub/limits.hpp"
#include "shared/platform/udp.hpp"
#include "shared/reach/hub_protocol.hpp"
#include "shared/wire/connection_table.hpp"

namespace fracas {

// Any thread may use it.
class DatagramRelay {
 public:
  DatagramRelay(UdpSocket socket, HubCounters& counters);

  [[nodiscard]] Ticket add_end();
  // Its routes go on until they are removed, or the end's last claim has lapsed.
  void remove_end(const Ticket& end);
  void add_route(ConnectionId connection, const Ticket& server, const Ticket& guest);
  void remove_route(ConnectionId connection);

 private:
  struct End {
    AddressPair addresses;
    Instant lapses_at;
  };
  struct Route {
    std::shared_ptr<End> server;
    std::shared_ptr<End> guest;
    RateLimiter to_server;
    RateLimiter to_guest;
  };

  void run(const std::stop_token& stop);
  void relay_waiting(Instant now);
  bool forward(const Address& from, std::string_view datagram, Instant now);
  bool answer_claim(const AddressPair& addresses, std::string_view datagram, Instant now);

  const UdpSocket socket_;
  HubCounters& counters_;
  const Digest cookie_key_ = unguessable<Digest>();
  UdpReader reader_;
  UdpWriter writer_;

  std::mutex mutex_;
  std::map<Ticket, std::shared_ptr<End>> ends_;
  ConnectionTable<Route> routes_;

  std::jthread thread_;
};

}  // namespace fracas
