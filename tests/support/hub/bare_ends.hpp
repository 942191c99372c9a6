// A hub's hosts and guests with no game behind them, on one loop.
#pragma once

#include <functional>
#include <list>

#include "shared/platform/udp.hpp"
#include "shared/reach/hub_protocol.hpp"

namespace fracas {

// Polls the loop until the condition holds. Throws if that takes past all patience.
void run_until(Loop& loop, const std::function<bool()>& condition);

[[nodiscard]] UdpSocket loopback_udp_socket();
void send_datagram(const UdpSocket& socket, const Address& to, std::string_view datagram);
// Waits for the next one.
[[nodiscard]] std::string receive_datagram(const UdpSocket& socket);
// Goes through both rounds of a claim.
void claim_relay_end(const UdpSocket& socket, const Address& hub, const Ticket& ticket);

// It answers each call with a connection on which it says nothing.
class BareHost {
 public:
  // Returns once the hub has answered or closed. The wish is a serialised `proto::ToHub`.
  BareHost(Loop& loop, const Address& hub, const Key& key,
           const std::string& wish = registration(0));
  BareHost(const BareHost&) = delete;
  BareHost& operator=(const BareHost&) = delete;

  [[nodiscard]] static std::string registration(std::uint32_t instance);

  ServerId id;
  std::optional<Ticket> relay_end;
  std::string refusal;
  bool is_closed = false;
  bool is_listed = false;
  std::vector<std::uint64_t> called_connections;
  std::list<TcpSocket> answers;
  std::shared_ptr<Stream> stream;

 private:
  void receive(Loop& loop, const std::string& bytes);
};

struct BareGuest {
  // Returns with the hub's verdict.
  BareGuest(Loop& loop, const Address& hub, const ServerId& server);

  TcpSocket socket;
  CallVerdict verdict{};
  Ticket relay_end{};
};

// As large as asked, and with that connection's id in front.
[[nodiscard]] std::string datagram_for(std::uint64_t connection, std::size_t size,
                                       char filling = 'x');

}  // namespace fracas
