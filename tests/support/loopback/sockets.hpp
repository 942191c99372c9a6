// Bare sockets on 127.0.0.1, for tests that play the part of something other than Fracas.
#pragma once

#include "shared/platform/linux/socket_address.hpp"

namespace fracas {

[[nodiscard]] Address loopback_port(std::uint16_t port);

// On a free port. Accepting from it never blocks.
[[nodiscard]] Descriptor listen_on_loopback();
// Holds a port on which nothing listens, so that nobody else can.
[[nodiscard]] Descriptor reserve_closed_port();
// Not valid if it was refused.
[[nodiscard]] Descriptor connect_to_loopback(std::uint16_t port);

void send_bytes(const Descriptor& socket, std::string_view bytes);
// Whether the other end has closed. It drops what has come.
[[nodiscard]] bool has_closed(const Descriptor& socket);

}  // namespace fracas
