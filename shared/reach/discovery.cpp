#include "shared/reach/discovery.hpp"

#include <algorithm>

#include "shared/wire/limits.hpp"

namespace fracas {

const std::string& discovery_question() {
  static const std::string question =
      fmt::format("{:<{}}", "Fracas: who is there?", max_datagram_bytes);
  return question;
}

tl::expected<UdpSocket, std::error_code> open_discovery_socket(std::uint16_t port) {
  auto socket = UdpSocket::bind({{}, port}, UdpSocket::Use::broadcast);
  if (socket || socket.error() != std::errc::address_family_not_supported) return socket;
  return UdpSocket::bind({IpAddress::v4({}), port}, UdpSocket::Use::broadcast);
}

std::vector<IpAddress> everybody_on(std::span<const OwnAddress> networks) {
  std::vector<IpAddress> groups;
  for (const auto& [ip, mask] : networks) {
    IpAddress group{{0xff, 0x02, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1}, ip.scope};
    if (ip.is_v4()) {
      group = ip;
      for (std::size_t i = 12; i < ip.bytes.size(); ++i)
        group.bytes[i] |= static_cast<std::uint8_t>(~mask.bytes[i]);
    }
    if ((ip.is_v4() || ip.scope != 0) && std::ranges::count(groups, group) == 0)
      groups.push_back(group);
  }
  return groups;
}

bool is_on_link(const IpAddress& ip, std::span<const OwnAddress> networks) {
  return std::ranges::any_of(networks, [&](const OwnAddress& own) {
    for (std::size_t i = 0; i < ip.bytes.size(); ++i) {
      if (((ip.bytes[i] ^ own.ip.bytes[i]) & own.mask.bytes[i]) != 0) return false;
    }
    return ip.is_v4() == own.ip.is_v4();
  });
}

}  // namespace fracas
