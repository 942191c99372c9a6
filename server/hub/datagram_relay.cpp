#include "server/hub/datagram_relay.hpp"

#include "shared/reach/fields.hpp"
#include "shared/reach/relay_claim.hpp"

namespace fracas {
namespace {

// Waking for each datagram would cost more than passing it on, so they gather for this long.
constexpr std::chrono::microseconds gathering_time{500};
constexpr std::chrono::milliseconds longest_sleep{250};
constexpr Duration claim_lifetime = 10 * claim_interval;
// So that a flood can't keep the lock from the other thread.
constexpr std::size_t most_datagrams_per_turn = 1024;
constexpr int relay_buffer_bytes = 8 << 20;

}  // namespace

DatagramRelay::DatagramRelay(UdpSocket socket, HubCounters& counters)
    : socket_(std::move(socket)),
      counters_(counters),
      thread_([this](const std::stop_token& stop) { run(stop); }) {
  socket_.enlarge_buffers(relay_buffer_bytes);
}

Ticket DatagramRelay::add_end() {
  const auto ticket = unguessable<Ticket>();
  const std::scoped_lock lock{mutex_};
  ends_[ticket] = std::make_shared<End>();
  return ticket;
}

void DatagramRelay::remove_end(const Ticket& end) {
  const std::scoped_lock lock{mutex_};
  ends_.erase(end);
}

void DatagramRelay::add_route(ConnectionId connection, const Ticket& server, const Ticket& guest) {
  const std::scoped_lock lock{mutex_};
  routes_.set(connection, {ends_.at(server), ends_.at(guest)});
}

void DatagramRelay::remove_route(ConnectionId connection) {
  const std::scoped_lock lock{mutex_};
  routes_.erase(connection);
}

void DatagramRelay::run(const std::stop_token& stop) {
  const std::stop_callback wake_up{stop, [this] { socket_.stop_receiving(); }};
  while (!stop.stop_requested()) {
    socket_.await_datagram(longest_sleep);
    const Instant now = std::chrono::steady_clock::now();
    counters_.datagrams_served_at = now;
    relay_waiting(now);
    std::this_thread::sleep_until(now + gathering_time);
  }
}

void DatagramRelay::relay_waiting(Instant now) {
  const std::scoped_lock lock{mutex_};
  reader_.drain(
      socket_, most_datagrams_per_turn,
      [&](const AddressPair& addresses, std::string_view datagram) {
        if (!forward(addresses.remote, datagram, now) && !answer_claim(addresses, datagram, now))
          ++counters_.datagrams_dropped;
      });
  writer_.flush();
}

bool DatagramRelay::forward(const Address& from, std::string_view datagram, Instant now) {
  Route* route = routes_.find(connection_of(datagram));
  if (!route) return false;
  auto& [server, guest, to_server, to_guest] = *route;
  const bool is_guests = from == guest->addresses.remote;
  if ((!is_guests && from != server->addresses.remote) ||
      now > std::min(server->lapses_at, guest->lapses_at) ||
      !(is_guests ? to_server : to_guest).take(relayed_datagram_rate, now))
    return false;
  writer_.send(socket_, (is_guests ? server : guest)->addresses, datagram);
  ++counters_.datagrams_relayed;
  counters_.datagram_bytes_relayed += datagram.size();
  return true;
}

bool DatagramRelay::answer_claim(const AddressPair& addresses, std::string_view datagram,
                                 Instant now) {
  const auto claim = read_path_note(datagram);
  if (!claim || claim->kind != PathNote::Kind::claim) return false;
  const auto end = ends_.find(claim->ticket);
  if (end == ends_.end()) return false;
  PathNote answer{PathNote::Kind::answer, claim->ticket, 0, addresses.remote};
  answer.cookie = leading_number(sha256(bytes_of(cookie_key_) + datagram_of(answer)));
  if (claim->cookie == answer.cookie) *end->second = {addresses, now + claim_lifetime};
  writer_.send(socket_, addresses, datagram_of(answer));
  return true;
}

}  // namespace fracas
