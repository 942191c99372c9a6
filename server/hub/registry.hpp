// The servers that are registered with a hub, and the calls that wait for them to answer.
#pragma once

#include <map>
#include <optional>

#include "server/hub/datagram_relay.hpp"
#include "server/service/address_limits.hpp"
#include "shared/transport/stream.hpp"

namespace fracas {

// For the loop's thread.
class Registry {
 public:
  // With the server's end of a new connection, or with none if it didn't come in time.
  using Answer = std::function<void(std::optional<TcpSocket>)>;

  Registry(Loop& loop, DatagramRelay& relay, const HubLimits& limits, HubCounters& counters)
      : loop_(loop), relay_(relay), limits_(limits), counters_(counters) {}

  // That server must not be here yet.
  [[nodiscard]] Result<> add(const ServerId& server, const std::shared_ptr<Stream>& stream);
  void remove(const ServerId& server);
  // Its end of the relay; none if it isn't here.
  [[nodiscard]] std::optional<Ticket> relay_end_of(const ServerId& server) const;

  // These two are for a server that is here.
  void confirm(const ServerId& server, bool is_listed) const;
  void call(const ServerId& server, const Address& guest, ConnectionId connection, Answer answer);
  // False if no call has that ticket.
  bool pick_up(const Ticket& call, TcpSocket socket) { return end_call(call, std::move(socket)); }

 private:
  struct Entry {
    std::shared_ptr<Stream> stream;
    Ticket relay_end{};
  };

  bool end_call(const Ticket& call, std::optional<TcpSocket> socket);

  Loop& loop_;
  DatagramRelay& relay_;
  const HubLimits& limits_;
  HubCounters& counters_;
  std::map<ServerId, Entry> entries_;
  AddressTally tally_;
  std::map<Ticket, Answer> calls_;
};

}  // namespace fracas
