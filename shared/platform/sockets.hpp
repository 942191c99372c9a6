// What Asio can't set or tell of a socket, which is given by its native handle.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "shared/base/address.hpp"
#include "shared/base/time.hpp"
#include "shared/platform/descriptor.hpp"

namespace fracas {

// Asio leaves sockets to be inherited, and the game starts a server as its child.
void keep_from_children(int socket);
// So that a restarted server gets its port back at once, while no second server can share it.
void allow_rebinding(int socket);
// Keeps little unsent data in the kernel, and notices a vanished peer after about 20 s.
void tune_for_play(int socket);
// As the kernel measures it, so that no frame or tick adds to it.
[[nodiscard]] Duration round_trip_of(int socket);

// For a local socket, before it is bound: only its user will be able to open it.
void keep_private(int socket);

// A local socket's path may have only 107 bytes. This is a short way to any, for as long as it
// lives.
class ShortPath {
 public:
  explicit ShortPath(const std::filesystem::path& path);
  const std::string& text() const { return text_; }

 private:
  Descriptor folder_;
  std::string text_;
};

// One address of this machine, and the network that it is on.
struct OwnAddress {
  IpAddress ip;
  IpAddress mask;  // for IPv4, that of the last four bytes
};

// Of the interfaces that are running, loopback too. IPv4 comes first.
[[nodiscard]] std::vector<OwnAddress> own_addresses();

}  // namespace fracas
