// Where a connection's datagrams go: to the server, or to a hub until a hole is punched.
#pragma once

#include "client/connection/approach.hpp"
#include "client/connection/network.hpp"
#include "shared/reach/punch.hpp"
#include "shared/reach/relay_claim.hpp"

namespace fracas {

class DatagramPath {
 public:
  explicit DatagramPath(Network& network) : network_(network) {}

  // For each new stream. A hole that was punched for an earlier one stays in use.
  [[nodiscard]] Result<> follow(const Arrival& arrival, bool may_punch);
  void close() { socket_.reset(); }

  // Hands over the sealed datagrams that have come.
  void receive(const std::function<void(std::string_view, Instant arrived)>& take);
  void send(std::string_view datagram) { send_to(uses_hole_ ? *hole_ : peer_, datagram); }

  // Each frame. Gives a message for the server, when there is one.
  [[nodiscard]] std::optional<std::string> advance(Instant now, bool has_stream, bool is_failing);
  void punch_toward(const Punch& servers);

  bool stream_is_relayed() const { return claim_.has_value(); }
  // The last that came.
  bool datagram_was_relayed() const { return claim_ && heard_from_ == peer_; }

 private:
  void send_to(const Address& address, std::string_view datagram);
  void hear(const PathNote& note, const Address& from);

  Network& network_;
  std::optional<UdpSocket> socket_;
  Address peer_;  // where the stream goes
  Address heard_from_;

  // The rest is for a stream through a hub.
  std::optional<RelayClaim> claim_;
  std::optional<Ticket> punch_ticket_;  // until a punch with it has come
  bool has_offered_punch_ = false;
  std::optional<Puncher> puncher_;
  std::optional<Address> hole_;  // where the server's punch came from
  bool uses_hole_ = false;
  Instant next_switch_at_;
};

}  // namespace fracas
