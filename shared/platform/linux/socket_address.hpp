// The kernel's forms of addresses, and its settings for sockets.
#pragma once

#include <netinet/in.h>

#include "shared/base/address.hpp"
#include "shared/platform/descriptor.hpp"

namespace fracas {

union SocketAddress {
  sockaddr_in6 v6{};
  sockaddr_in v4;
  sockaddr any;

  socklen_t size() const { return any.sa_family == AF_INET ? sizeof v4 : sizeof v6; }
};

[[nodiscard]] int family_of(const IpAddress& address);
// An IPv6 socket takes IPv4 addresses too.
[[nodiscard]] SocketAddress to_native(const Address& address, int family);
[[nodiscard]] Address from_native(const sockaddr& address);
[[nodiscard]] IpAddress from_native(const in_addr& address);
[[nodiscard]] IpAddress from_native(const in6_addr& address);
[[nodiscard]] Address local_address(int socket);

// Whether the kernel took it.
bool set_socket_option(int socket, int level, int name, int value);

}  // namespace fracas
