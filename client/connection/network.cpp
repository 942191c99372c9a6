#include "client/connection/network.hpp"

#include "shared/platform/folders.hpp"

namespace fracas {

NetworkFolders user_network_folders() { return {known_servers_folder(), cache_folder() / "packs"}; }

Network::Network(const NetworkFolders& folders)
    : packs(folders.packs), known_servers(folders.known_servers) {}

void Network::poll(Instant now) {
  if (std::exchange(polled_at_, now) != now) loop.poll(std::chrono::milliseconds{4});
}

}  // namespace fracas
