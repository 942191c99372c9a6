#include "server/hub/switchboard.hpp"

#include "server/service/pending_streams.hpp"

namespace fracas {

CallVerdict Switchboard::judge(const IpAddress& ip, const ServerId& server) const {
  if (!registry_.relay_end_of(server)) return CallVerdict::no_such_server;
  const auto its_guests = by_server_.find(server);
  const bool is_busy =
      guests_.size() >= limits_.guests ||
      (its_guests != by_server_.end() && its_guests->second >= limits_.guests_per_host) ||
      (limits_.counts(ip) && by_address_.count(ip) >= limits_.guests_per_address);
  return is_busy ? CallVerdict::busy : CallVerdict::put_through;
}

void Switchboard::put_through(TcpSocket socket, const ServerId& server) {
  const Address address = socket.peer();
  const CallVerdict verdict = judge(address.ip, server);
  const Ticket relay_end = verdict == CallVerdict::put_through ? relay_.add_end() : Ticket{};
  // At once, so that the guest's handshake and claim overlap with the server's dialling.
  std::ignore = socket.write_some(reply_to_guest(verdict, relay_end));
  if (verdict != CallVerdict::put_through) {
    ++counters_.refusals;
    return;
  }
  const ConnectionId connection = random_connection_id();
  guests_[connection] = {server, address.ip, relay_end, std::move(socket)};
  by_address_.add(address.ip);
  ++by_server_[server];
  counters_.guests = guests_.size();
  relay_.add_route(connection, *registry_.relay_end_of(server), relay_end);
  registry_.call(server, address, connection, [this, connection](std::optional<TcpSocket> servers) {
    if (!servers) {
      hang_up(connection);
      return;
    }
    Guest& guest = guests_.at(connection);
    guest.splice = Splice::open(loop_, std::move(*guest.waiting), std::move(*servers), counters_,
                                [this, connection] { hang_up(connection); });
  });
}

void Switchboard::hang_up(ConnectionId connection) {
  const auto node = guests_.extract(connection);
  const Guest& guest = node.mapped();
  relay_.remove_route(connection);
  relay_.remove_end(guest.relay_end);
  by_address_.remove(guest.ip);
  if (--by_server_.at(guest.server) == 0) by_server_.erase(guest.server);
  counters_.guests = guests_.size();
}

}  // namespace fracas
