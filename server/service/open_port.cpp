#include "server/service/open_port.hpp"

#include <cstdio>

namespace fracas {
namespace {

// The kernel picks a port that is free for TCP, which may yet be taken for UDP.
constexpr int tries_for_a_free_port = 32;

struct BindFailure {
  std::string_view protocol;
  std::error_code cause;
};

tl::expected<UdpSocket, BindFailure> bind_both(TcpListener& listener, const Address& local) {
  for (int tries = 1;; ++tries) {
    if (const std::error_code cause = listener.listen(local)) {
      return tl::unexpected(BindFailure{"TCP", cause});
    }
    auto socket = UdpSocket::bind(listener.local());
    if (socket) return std::move(*socket);
    listener.close();
    if (local.port != 0 || tries == tries_for_a_free_port) {
      return tl::unexpected(BindFailure{"UDP", socket.error()});
    }
  }
}

std::string_view advice_for(std::error_code cause) {
  if (cause == std::errc::address_in_use) return "; stop what uses it, or choose another port";
  if (cause == std::errc::address_not_available) return "; this machine has no such address";
  if (cause == std::errc::address_family_not_supported) return "; IPv6 is turned off";
  if (cause == std::errc::permission_denied) return "; ports below 1024 need privileges";
  return "";
}

}  // namespace

Result<UdpSocket> open_port(TcpListener& listener, const IpAddress& address, std::uint16_t port) {
  auto socket = bind_both(listener, Address{address, port});
  if (!socket && address == IpAddress{} &&
      socket.error().cause == std::errc::address_family_not_supported) {
    socket = bind_both(listener, Address{IpAddress::v4({}), port});
  }
  if (socket) return std::move(*socket);
  const auto& [protocol, cause] = socket.error();
  return fail("can't listen on {} port {} of {}: {}{}", protocol, port,
              address.is_wildcard() ? "all addresses" : to_string(address), cause.message(),
              advice_for(cause));
}

void announce_port(std::uint16_t port, const Digest& key) {
  std::fputs(fmt::format("listening on port {} with key {}\n", port, to_hex(key)).c_str(), stdout);
  std::fflush(stdout);
}

}  // namespace fracas
