// Between Asio's types and ours. Asio is slow to compile, so only this folder's sources include it.
#pragma once

#include <system_error>

#include <asio/ip/tcp.hpp>

#include "shared/base/address.hpp"

namespace fracas {

inline asio::ip::address to_asio(const IpAddress& ip) {
  const asio::ip::address_v6 v6{ip.bytes, ip.scope};
  if (ip.is_v4()) return asio::ip::make_address_v4(asio::ip::v4_mapped, v6);
  return v6;
}

inline IpAddress from_asio(const asio::ip::address& ip) {
  if (ip.is_v4()) return IpAddress::v4(ip.to_v4().to_bytes());
  return {ip.to_v6().to_bytes(), static_cast<std::uint32_t>(ip.to_v6().scope_id())};
}

inline asio::ip::tcp::endpoint to_asio(const Address& address) {
  return {to_asio(address.ip), address.port};
}

inline Address from_asio(const asio::ip::tcp::endpoint& endpoint) {
  return {from_asio(endpoint.address()), endpoint.port()};
}

// Asio's own category doesn't compare equal to std::errc.
inline std::error_code to_standard(asio::error_code error) {
  return {error.value(), std::generic_category()};
}

}  // namespace fracas
