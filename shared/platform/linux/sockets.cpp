#include "shared/platform/sockets.hpp"

#include <algorithm>

#include <fcntl.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/tcp.h>
#include <sys/stat.h>

#include "shared/platform/linux/socket_address.hpp"

namespace fracas {

void keep_from_children(int socket) { fcntl(socket, F_SETFD, FD_CLOEXEC); }

void allow_rebinding(int socket) { set_socket_option(socket, SOL_SOCKET, SO_REUSEADDR, 1); }

void tune_for_play(int socket) {
  // The rest wait with us, where a newer snapshot can still replace an older one.
  constexpr int unsent_bytes = 4096;
  constexpr int quiet_seconds_before_probing = 8;
  constexpr int seconds_between_probes = 3;
  constexpr int probes = 4;
  set_socket_option(socket, IPPROTO_TCP, TCP_NOTSENT_LOWAT, unsent_bytes);
  set_socket_option(socket, IPPROTO_TCP, TCP_KEEPIDLE, quiet_seconds_before_probing);
  set_socket_option(socket, IPPROTO_TCP, TCP_KEEPINTVL, seconds_between_probes);
  set_socket_option(socket, IPPROTO_TCP, TCP_KEEPCNT, probes);
}

Duration round_trip_of(int socket) {
  tcp_info stats{};
  socklen_t size = sizeof stats;
  getsockopt(socket, IPPROTO_TCP, TCP_INFO, &stats, &size);
  return std::chrono::microseconds{stats.tcpi_rtt};
}

// The file that `bind` makes takes this mode, so it is never open to others.
void keep_private(int socket) { fchmod(socket, 0600); }

ShortPath::ShortPath(const std::filesystem::path& path)
    : folder_(open(path.parent_path().c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC)),
      text_(folder_ ? fmt::format("/proc/self/fd/{}/{}", folder_.number(), path.filename().string())
                    : path.string()) {}

std::vector<OwnAddress> own_addresses() {
  ifaddrs* first = nullptr;
  if (getifaddrs(&first) != 0) return {};
  std::vector<OwnAddress> found;
  for (const ifaddrs* entry = first; entry; entry = entry->ifa_next) {
    const sockaddr* native = entry->ifa_addr;
    if (native && (native->sa_family == AF_INET || native->sa_family == AF_INET6) &&
        (entry->ifa_flags & IFF_RUNNING) != 0)
      found.push_back({from_native(*native).ip, from_native(*entry->ifa_netmask).ip});
  }
  freeifaddrs(first);
  std::ranges::stable_partition(found, [](const OwnAddress& own) { return own.ip.is_v4(); });
  return found;
}

}  // namespace fracas
