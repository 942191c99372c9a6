// The kernel's forms of things: descriptors and socket addresses.
#pragma once

#include <utility>

#include <netinet/in.h>

#include "shared/transport/address.hpp"

namespace fracas {

// Closes its file or socket when it goes away.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  explicit operator bool() const { return number_ >= 0; }
  int number() const { return number_; }

 private:
  int number_;
};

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

// Each connection takes a descriptor, and the usual soft limit is 1,024. Returns the new limit.
std::size_t raise_open_file_limit();

}  // namespace fracas
