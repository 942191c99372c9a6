// Where a datagram or a stream comes from or goes to, without any socket's types.
#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <cstdint>

namespace fracas {

inline constexpr std::uint16_t default_port = 7460;

// IPv4 is held as ::ffff:a.b.c.d. The default, ::, stands for all of a machine's addresses.
struct IpAddress {
  std::array<std::uint8_t, 16> bytes{};
  std::uint32_t scope = 0;  // the interface of a link-local address

  static constexpr IpAddress v4(std::array<std::uint8_t, 4> parts) {
    return {{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xff, 0xff, parts[0], parts[1], parts[2], parts[3]}};
  }

  auto operator<=>(const IpAddress&) const = default;
  bool is_v4() const { return bytes == v4({bytes[12], bytes[13], bytes[14], bytes[15]}).bytes; }
  bool is_wildcard() const { return *this == IpAddress{} || *this == v4({}); }
  bool is_loopback() const {
    return is_v4() ? bytes[12] == 127
                   : *this == IpAddress{{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1}};
  }
};

// What one subscriber holds, and so what limits count by: an IPv4 address, or an IPv6 /64.
[[nodiscard]] inline IpAddress subscriber_of(IpAddress address) {
  if (!address.is_v4()) std::fill(address.bytes.begin() + 8, address.bytes.end(), 0);
  return address;
}

// Of those that no network but its own routes: for homes, for carriers and for one link.
[[nodiscard]] inline bool is_private_v4(const IpAddress& address) {
  const unsigned first = address.bytes[12];
  const unsigned second = address.bytes[13];
  return address.is_v4() &&
         (first == 10 || (first == 172 && second / 16 == 1) || (first == 192 && second == 168) ||
          (first == 100 && second / 64 == 1) || (first == 169 && second == 254));
}

struct Address {
  IpAddress ip;
  std::uint16_t port = 0;

  auto operator<=>(const Address&) const = default;
};

}  // namespace fracas
