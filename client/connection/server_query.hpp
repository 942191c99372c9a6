// Asks a server for its name and rooms, and times the answer, for the menu.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "client/connection/network.hpp"
#include "shared/transport/dial.hpp"

namespace fracas {

inline constexpr std::size_t most_listed_rooms = 1024;

// All text is cut to a sane length and safe to print.
struct ListedRoom {
  std::string name;
  std::string pack;
  std::string map;
  std::uint32_t people = 0;
  std::uint32_t bots = 0;
  std::uint32_t spectators = 0;
  std::uint32_t max_players = 0;
  bool has_password = false;
  bool members_only = false;
};

struct ServerInfo {
  std::string name;
  std::string release;
  std::vector<ListedRoom> rooms;
  std::chrono::milliseconds ping{};
};

// It shows the server a throw-away identity, and neither checks nor remembers the server's key.
class ServerQuery {
 public:
  ServerQuery(Network& network, ServerAddress address);
  ServerQuery(const ServerQuery&) = delete;
  ServerQuery& operator=(const ServerQuery&) = delete;

  // Call it each frame. Empty until there is an answer, a failure or a time-out.
  const std::optional<Result<ServerInfo>>& update(Instant now);

 private:
  void ask(const OpenStream& answer);

  Network& network_;
  ServerAddress address_;
  std::optional<Dial> dial_;
  std::shared_ptr<Stream> stream_;
  Instant asked_at_;
  std::optional<Result<ServerInfo>> result_;
};

}  // namespace fracas
