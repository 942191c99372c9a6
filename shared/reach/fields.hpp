// Between the fields of messages and our own types.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "shared/transport/address.hpp"

namespace fracas {

namespace proto {
class Endpoint;
}

template <std::size_t size>
[[nodiscard]] std::string bytes_of(const std::array<std::uint8_t, size>& array) {
  return {array.begin(), array.end()};
}

// None unless it has exactly the array's size.
template <typename Array>
[[nodiscard]] std::optional<Array> array_of(std::string_view bytes) {
  Array array{};
  if (bytes.size() != array.size()) return std::nullopt;
  std::ranges::copy(bytes, array.begin());
  return array;
}

[[nodiscard]] ServerAddress server_address_of(const Address& address);

void write_endpoint(const ServerAddress& address, proto::Endpoint& endpoint);
// None unless it is what a person could have typed. It has no room.
[[nodiscard]] std::optional<ServerAddress> read_endpoint(const proto::Endpoint& endpoint);
// None for a name, too.
[[nodiscard]] std::optional<Address> read_address(const proto::Endpoint& endpoint);

}  // namespace fracas
