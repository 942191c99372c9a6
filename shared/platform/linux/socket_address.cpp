#include "shared/platform/linux/socket_address.hpp"

#include <cstring>

namespace fracas {

int family_of(const IpAddress& address) { return address.is_v4() ? AF_INET : AF_INET6; }

SocketAddress to_native(const Address& address, int family) {
  SocketAddress native;
  if (family == AF_INET) {
    native.v4 = {.sin_family = AF_INET, .sin_port = htons(address.port)};
    std::memcpy(&native.v4.sin_addr, &address.ip.bytes[12], sizeof(in_addr));
  } else {
    native.v6 = {.sin6_family = AF_INET6,
                 .sin6_port = htons(address.port),
                 .sin6_scope_id = address.ip.scope};
    std::memcpy(&native.v6.sin6_addr, address.ip.bytes.data(), sizeof(in6_addr));
  }
  return native;
}

IpAddress from_native(const in_addr& address) {
  IpAddress ip;
  ip.bytes[10] = ip.bytes[11] = 0xff;
  std::memcpy(&ip.bytes[12], &address, sizeof address);
  return ip;
}

IpAddress from_native(const in6_addr& address) {
  IpAddress ip;
  std::memcpy(ip.bytes.data(), &address, sizeof address);
  return ip;
}

Address from_native(const sockaddr& address) {
  if (address.sa_family == AF_INET) {
    const auto& v4 = reinterpret_cast<const sockaddr_in&>(address);
    return Address{from_native(v4.sin_addr), ntohs(v4.sin_port)};
  }
  const auto& v6 = reinterpret_cast<const sockaddr_in6&>(address);
  return {{from_native(v6.sin6_addr).bytes, v6.sin6_scope_id}, ntohs(v6.sin6_port)};
}

Address local_address(int socket) {
  SocketAddress native;
  socklen_t size = sizeof native;
  getsockname(socket, &native.any, &size);
  return from_native(native.any);
}

bool set_socket_option(int socket, int level, int name, int value) {
  return setsockopt(socket, level, name, &value, sizeof value) == 0;
}

}  // namespace fracas
