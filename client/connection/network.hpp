// What all of a program's connections share. It outlives them, and they all use one thread.
#pragma once

#include <filesystem>
#include <optional>

#include "client/connection/pack_store.hpp"
#include "shared/platform/udp.hpp"
#include "shared/transport/known_servers.hpp"
#include "shared/transport/loop.hpp"

namespace fracas {

// Without a folder, nothing of that kind is kept on disk.
struct NetworkFolders {
  std::optional<std::filesystem::path> known_servers;
  std::optional<std::filesystem::path> packs;
};

// Where the game keeps them.
[[nodiscard]] NetworkFolders user_network_folders();

class Network {
 public:
  explicit Network(const NetworkFolders& folders);

  // Serves the streams for a small part of a frame, and only once for each `now`.
  void poll(Instant now);

  Loop loop;
  UdpReader reader;
  UdpWriter writer;
  PackStore packs;
  std::optional<KnownServers> known_servers;

 private:
  std::optional<Instant> polled_at_;
};

}  // namespace fracas
