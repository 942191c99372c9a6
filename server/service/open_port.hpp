// One port number, opened for both TCP and UDP.
#pragma once

#include "shared/base/digest.hpp"
#include "shared/platform/udp.hpp"
#include "shared/transport/loop.hpp"

namespace fracas {

// Makes the listener listen, and returns the UDP socket. The default address means all of them, and
// IPv4 alone on a system without IPv6. Port 0 takes one that is free for both.
[[nodiscard]] Result<UdpSocket> open_port(TcpListener& listener, const IpAddress& address,
                                          std::uint16_t port);

// The one line on standard output, for whoever has started the program and waits for it.
void announce_port(std::uint16_t port, const Digest& key);

}  // namespace fracas
