// Where a datagram comes from or goes to, without any socket's types.
#pragma once

#include <array>
#include <compare>
#include <cstdint>

namespace fracas {

struct Address {
  std::array<std::uint8_t, 16> host{};  // IPv6; an IPv4 address is mapped, as ::ffff:a.b.c.d
  std::uint16_t port = 0;
  std::uint32_t scope = 0;  // the interface of a link-local address

  auto operator<=>(const Address&) const = default;
};

}  // namespace fracas
