#include "tests/support/loopback/relay.hpp"

#include <cerrno>

#include <netinet/tcp.h>
#include <sys/socket.h>

#include "tests/support/loopback/sockets.hpp"

namespace fracas {
namespace {

constexpr std::size_t bytes_per_turn = 64 << 10;

// Returns whether both ends are still open.
bool carry_bytes(const Descriptor& from, const Descriptor& to, std::string& held, const auto& tap) {
  if (held.empty()) {
    std::array<char, bytes_per_turn> bytes;
    const ssize_t size = recv(from.number(), bytes.data(), bytes.size(), MSG_DONTWAIT);
    if (size <= 0) return size < 0 && errno == EAGAIN;
    held = tap({bytes.data(), static_cast<std::size_t>(size)});
  }
  const ssize_t sent = send(to.number(), held.data(), held.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
  if (sent < 0) return errno == EAGAIN;
  held.erase(0, static_cast<std::size_t>(sent));
  return true;
}

}  // namespace

Relay::Relay(const Address& server, Conditions conditions)
    : server_(server), source_(loopback_port(0).ip), conditions_(conditions) {
  for (;;) {
    listener_ = listen_on_loopback();
    if (auto socket = UdpSocket::bind(local_address(listener_.number()))) {
      front_ = std::move(*socket);
      break;
    }
  }
  front_.enlarge_buffers(1 << 20);
  thread_ = std::jthread{[this](const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      std::this_thread::sleep_for(std::chrono::milliseconds{2});
      const std::scoped_lock lock{mutex_};
      accept_streams();
      carry_streams();
      carry_datagrams();
    }
  }};
}

void Relay::set(Conditions conditions) {
  const std::scoped_lock lock{mutex_};
  conditions_ = conditions;
}

void Relay::move_to(std::string_view loopback_ip) {
  const std::scoped_lock lock{mutex_};
  source_ = parse_ip_address(loopback_ip).value();
  // Each is bound before the old one closes, so the port differs.
  for (auto& [client, back] : backs_) back = UdpSocket::bind(Address{source_, 0}).value();
}

void Relay::cut_streams() {
  const std::scoped_lock lock{mutex_};
  for (Pipe& pipe : pipes_) abandoned_.push_back(std::move(pipe.server));
  pipes_.clear();
}

RelayCounts Relay::counts() const {
  const std::scoped_lock lock{mutex_};
  return counts_;
}

std::string Relay::recording() const {
  const std::scoped_lock lock{mutex_};
  return recording_;
}

std::string Relay::tapped(std::string_view bytes) {
  std::string passed{bytes};
  if (conditions_.records) recording_ += bytes;
  if (conditions_.alters && !passed.empty()) passed.back() ^= 1;
  return passed;
}

void Relay::accept_streams() {
  while (Descriptor client{accept4(listener_.number(), nullptr, nullptr, SOCK_CLOEXEC)}) {
    Descriptor server = connect_to_loopback(server_.port);
    if (!server) continue;
    for (const Descriptor* end : {&client, &server}) {
      set_socket_option(end->number(), IPPROTO_TCP, TCP_NODELAY, 1);
    }
    pipes_.push_back({std::move(client), std::move(server)});
    ++counts_.streams;
  }
}

void Relay::carry_streams() {
  const auto tap = [this](std::string_view bytes) { return tapped(bytes); };
  pipes_.remove_if([&](Pipe& pipe) {
    return (conditions_.tcp_down && !carry_bytes(pipe.server, pipe.client, pipe.going_down, tap)) ||
           (conditions_.tcp_up && !carry_bytes(pipe.client, pipe.server, pipe.going_up, tap));
  });
}

bool Relay::fits(std::string_view datagram) {
  counts_.largest_datagram = std::max(counts_.largest_datagram, datagram.size());
  if (datagram.size() <= conditions_.largest_datagram) return true;
  ++counts_.oversized_datagrams;
  return false;
}

void Relay::carry_datagrams() {
  constexpr std::size_t limit = 4096;
  reader_.drain(front_, limit, [this](const AddressPair& addresses, std::string_view bytes) {
    if (!conditions_.udp_up || !fits(bytes)) return;
    if (!backs_.contains(addresses.remote))
      backs_[addresses.remote] = UdpSocket::bind(Address{source_, 0}).value();
    writer_.send(backs_[addresses.remote], {server_}, tapped(bytes));
  });
  for (const auto& back : backs_) {
    reader_.drain(back.second, limit, [&](const AddressPair& addresses, std::string_view bytes) {
      if (addresses.remote != server_ || !conditions_.udp_down || !fits(bytes)) return;
      writer_.send(front_, {back.first}, tapped(bytes));
      ++counts_.datagrams_down;
    });
  }
  writer_.flush();
}

}  // namespace fracas
