// Where a server is: as people type it, and as the network knows it.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "shared/base/result.hpp"
#include "shared/wire/address.hpp"
#include "shared/wire/limits.hpp"

namespace fracas {

inline constexpr std::size_t longest_server_address = 512;

struct ServerAddress {
  std::string host;  // a name in lower case, or an IP address without brackets
  std::uint16_t port = default_port;
  std::string room;  // empty for the server's first

  bool operator==(const ServerAddress&) const = default;
};

// HOST[:PORT][/ROOM]. An IPv6 address needs brackets only when a port follows.
[[nodiscard]] Result<ServerAddress> parse_server_address(std::string_view text);
[[nodiscard]] std::string host_and_port(const ServerAddress& address);
[[nodiscard]] std::string to_string(const ServerAddress& address);

// IPv4 is held as ::ffff:a.b.c.d. The default, ::, stands for all of a machine's addresses.
struct IpAddress {
  std::array<std::uint8_t, 16> bytes{};
  std::uint32_t scope = 0;  // the interface of a link-local address

  auto operator<=>(const IpAddress&) const = default;
  bool is_v4() const;
  bool is_loopback() const;
  bool is_wildcard() const;
};

[[nodiscard]] Result<IpAddress> parse_ip_address(std::string_view text);
[[nodiscard]] std::string to_string(const IpAddress& address);

// What one subscriber holds, and so what limits count by: an IPv4 address, or an IPv6 /64.
[[nodiscard]] IpAddress subscriber_of(IpAddress address);

[[nodiscard]] inline IpAddress ip_of(const Address& address) {
  return {address.host, address.scope};
}
[[nodiscard]] inline Address at_port(const IpAddress& ip, std::uint16_t port) {
  return {ip.bytes, port, ip.scope};
}
[[nodiscard]] std::string to_string(const Address& address);

// Blocks while a name is looked up. Never empty; best first.
[[nodiscard]] Result<std::vector<Address>> resolve(const std::string& host, std::uint16_t port);

}  // namespace fracas
