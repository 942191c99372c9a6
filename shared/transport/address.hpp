// Where a server is: as people type it, and as the network knows it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "shared/base/address.hpp"
#include "shared/base/result.hpp"

namespace fracas {

inline constexpr std::size_t longest_server_address = 512;

struct ServerAddress {
  std::string host;  // a name in lower case, or an IP address without brackets
  std::uint16_t port = default_port;
  std::string room;  // empty for the server's first

  bool operator==(const ServerAddress&) const = default;
};

// HOST[:PORT][/ROOM]. An IPv6 address needs brackets only when a port follows. Text that was pasted
// from a chat or typed in full-width letters reads as the plain text does.
[[nodiscard]] Result<ServerAddress> parse_server_address(std::string_view text,
                                                         std::uint16_t usual_port = default_port);
[[nodiscard]] std::string host_and_port(const ServerAddress& address);
[[nodiscard]] std::string to_string(const ServerAddress& address);

[[nodiscard]] Result<IpAddress> parse_ip_address(std::string_view text);
[[nodiscard]] std::string to_string(const IpAddress& address);
[[nodiscard]] std::string to_string(const Address& address);

// Blocks while a name is looked up. Never empty; best first.
[[nodiscard]] Result<std::vector<Address>> resolve(const std::string& host, std::uint16_t port);

}  // namespace fracas
