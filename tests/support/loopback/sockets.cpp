#include "tests/support/loopback/sockets.hpp"

#include <cerrno>
#include <stdexcept>

#include <sys/socket.h>

#include "shared/platform/files.hpp"

namespace fracas {

Address loopback_port(std::uint16_t port) {
  return Address{parse_ip_address("127.0.0.1").value(), port};
}

Descriptor reserve_closed_port() {
  Descriptor reserved{socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0)};
  const SocketAddress local = to_native(loopback_port(0), AF_INET);
  if (bind(reserved.number(), &local.any, local.size()) != 0)
    throw std::runtime_error(last_system_error());
  return reserved;
}

Descriptor listen_on_loopback() {
  Descriptor listener = reserve_closed_port();
  listen(listener.number(), SOMAXCONN);
  return listener;
}

Descriptor connect_to_loopback(std::uint16_t port) {
  Descriptor connected{socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)};
  const SocketAddress remote = to_native(loopback_port(port), AF_INET);
  if (connect(connected.number(), &remote.any, remote.size()) != 0) return Descriptor{};
  return connected;
}

void send_bytes(const Descriptor& socket, std::string_view bytes) {
  send(socket.number(), bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
}

bool has_closed(const Descriptor& socket) {
  for (std::array<char, 4096> bytes{};;) {
    const ssize_t size = recv(socket.number(), bytes.data(), bytes.size(), MSG_DONTWAIT);
    if (size <= 0) return size == 0 || errno != EAGAIN;
  }
}

}  // namespace fracas
