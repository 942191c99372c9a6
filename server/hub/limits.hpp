// What a hub lets strangers use up. An address is one IPv4 address, or an IPv6 /64.
#pragma once

#include <chrono>
#include <cstddef>

#include "shared/base/address.hpp"
#include "shared/base/rate_limiter.hpp"

namespace fracas {

struct HubLimits {
  std::size_t hosts = 8192;
  std::size_t hosts_per_address = 32;
  std::size_t guests = 4096;
  std::size_t guests_per_host = 256;
  std::size_t guests_per_address = 64;
  // Connections that are neither a host's nor spliced yet. At the limit in all, the oldest gives
  // way.
  std::size_t handshakes = 2048;
  std::size_t handshakes_per_address = 256;
  // A server's answers to calls don't count.
  std::size_t handshakes_per_address_per_minute = 240;
  // So that load tests work.
  bool spare_loopback = true;

  bool counts(const IpAddress& ip) const { return !spare_loopback || !ip.is_loopback(); }
};

// To say what it wants, and again to read the answer.
inline constexpr std::chrono::seconds time_for_a_visitor{10};
inline constexpr std::chrono::seconds time_to_answer_a_call{5};
inline constexpr Rate registration_rate{20, std::chrono::seconds{20}};

// For each guest, in each direction. The stream's lets a usual pack through at once.
inline constexpr Rate relayed_datagram_rate{300, std::chrono::seconds{2}};
inline constexpr Rate spliced_byte_rate{4 << 20, std::chrono::seconds{32}};

}  // namespace fracas
