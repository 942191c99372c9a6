#include "client/screens/match/own_addresses.hpp"

#include <algorithm>

#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/in.h>

#include "shared/transport/address.hpp"
#include "shared/transport/native.hpp"

namespace fracas::screens {

std::vector<std::string> own_addresses(std::uint16_t port) {
  constexpr std::size_t most_shown = 6;
  ifaddrs* first = nullptr;
  if (getifaddrs(&first) != 0) return {};
  std::vector<IpAddress> found;
  for (const ifaddrs* entry = first; entry; entry = entry->ifa_next) {
    if (!entry->ifa_addr || (entry->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) != IFF_RUNNING) {
      continue;
    }
    if (entry->ifa_addr->sa_family == AF_INET) {
      found.push_back(from_native(reinterpret_cast<sockaddr_in*>(entry->ifa_addr)->sin_addr));
    } else if (entry->ifa_addr->sa_family == AF_INET6) {
      const auto& address = *reinterpret_cast<sockaddr_in6*>(entry->ifa_addr);
      if (address.sin6_scope_id == 0) found.push_back(from_native(address.sin6_addr));
    }
  }
  freeifaddrs(first);
  std::ranges::stable_partition(found, &IpAddress::is_v4);
  std::vector<std::string> addresses(std::min(found.size(), most_shown));
  for (std::size_t place = 0; place < addresses.size(); ++place) {
    addresses[place] = host_and_port({to_string(found[place]), port});
  }
  return addresses;
}

}  // namespace fracas::screens
