// Asks a server for its name and rooms, and times the answer, for the menu.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "client/connection/exchange.hpp"

namespace fracas {

namespace proto {
class ServerListing;
}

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
  bool speaks_our_protocol = false;
  std::chrono::milliseconds ping{};
};

[[nodiscard]] ServerInfo read_listing(const proto::ServerListing& listing);

class ServerQuery {
 public:
  ServerQuery(Network& network, const Destination& destination);

  // Call it each frame. Empty until there is an answer, a failure or a time-out.
  const std::optional<Result<ServerInfo>>& update(Instant now);

 private:
  Exchange exchange_;
  std::optional<Result<ServerInfo>> result_;
};

}  // namespace fracas
