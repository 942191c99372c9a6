// A hub's port. It finds out what each connection wants, and hands it on.
#pragma once

#include <unordered_map>

#include "server/hub/server_list.hpp"
#include "server/hub/switchboard.hpp"
#include "server/service/pending_streams.hpp"

namespace fracas {

// For the loop's thread. The loop must not run after it has gone.
class Hub {
 public:
  // The listener listens already, on the socket's port.
  Hub(Loop& loop, TcpListener& listener, UdpSocket socket, const Key& key, const HubLimits& limits,
      HubCounters& counters);

 private:
  // A connection until it is spliced, and a host's stream for as long as it lasts.
  struct Visitor {
    Address address;
    std::optional<TcpSocket> socket;  // until TLS begins
    std::shared_ptr<Stream> stream;
    Digest key{};
    std::optional<ServerId> server;
    RateLimiter messages;
  };

  void welcome(TcpSocket socket);
  void await_first_byte(ConnectionId id);
  bool may_begin(const IpAddress& ip);
  void take_preamble(ConnectionId id, std::string_view bytes);
  void shake_hands(ConnectionId id);
  void receive(ConnectionId id, const std::string& bytes);
  Result<> obey(ConnectionId id, const std::string& bytes);
  Result<> register_host(ConnectionId id, const proto::ToHub::Register& wish);
  void see_off(ConnectionId id, const SharedBytes& last_words);
  void unregister(Visitor& visitor);
  void drop(ConnectionId id);
  void keep_sweeping();

  Loop& loop_;
  const HubLimits limits_;
  HubCounters& counters_;
  TlsContext tls_;
  DatagramRelay relay_;
  Registry registry_{loop_, relay_, limits_, counters_};
  Switchboard switchboard_{loop_, registry_, relay_, limits_, counters_};
  ServerList list_;
  std::unordered_map<ConnectionId, Visitor> visitors_;
  std::map<ServerId, ConnectionId> hosts_;
  PendingStreams pending_;
  AddressRateLimiters beginnings_;
};

}  // namespace fracas
