#include "shared/reach/fields.hpp"

#include <limits>

#include "proto/wire.pb.h"

namespace fracas {

ServerAddress server_address_of(const Address& address) {
  return {to_string(address.ip), address.port};
}

void write_endpoint(const ServerAddress& address, proto::Endpoint& endpoint) {
  endpoint.set_port(address.port);
  const auto ip = parse_ip_address(address.host);
  if (!ip || ip->scope != 0) {
    endpoint.set_name(address.host);
  } else {
    endpoint.set_ip(bytes_of(ip->bytes).substr(ip->is_v4() ? 12 : 0));
  }
}

std::optional<Address> read_address(const proto::Endpoint& endpoint) {
  if (endpoint.port() == 0 || endpoint.port() > std::numeric_limits<std::uint16_t>::max())
    return std::nullopt;
  const auto port = static_cast<std::uint16_t>(endpoint.port());
  if (const auto v4 = array_of<std::array<std::uint8_t, 4>>(endpoint.ip()))
    return Address{IpAddress::v4(*v4), port};
  if (const auto v6 = array_of<decltype(IpAddress::bytes)>(endpoint.ip()))
    return Address{{*v6}, port};
  return std::nullopt;
}

std::optional<ServerAddress> read_endpoint(const proto::Endpoint& endpoint) {
  if (const auto address = read_address(endpoint)) return server_address_of(*address);
  ServerAddress named{endpoint.name(), static_cast<std::uint16_t>(endpoint.port())};
  if (parse_server_address(host_and_port(named)) != named) return std::nullopt;
  return named;
}

}  // namespace fracas
