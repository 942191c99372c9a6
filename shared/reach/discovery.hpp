// Finding servers on the local network. A client asks all machines on it, and each server answers
// with a `proto::Advert`.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "shared/platform/sockets.hpp"
#include "shared/platform/udp.hpp"

namespace fracas {

// All servers of a machine share it.
inline constexpr std::uint16_t discovery_port = 7469;

// Padded, so that no answer is larger.
[[nodiscard]] const std::string& discovery_question();

// On all addresses, IPv6 too where the system has it. Port 0 is for asking.
[[nodiscard]] tl::expected<UdpSocket, std::error_code> open_discovery_socket(std::uint16_t port);

// Each IPv4 network's broadcast address, and the group of all IPv6 nodes on each link.
[[nodiscard]] std::vector<IpAddress> everybody_on(std::span<const OwnAddress> networks);
// Whether it is on one of them, with no router between.
[[nodiscard]] bool is_on_link(const IpAddress& ip, std::span<const OwnAddress> networks);

}  // namespace fracas
