// What a hub's list or an answer on the local network says of servers. Any bytes are safe.
#pragma once

#include "client/connection/server_query.hpp"

namespace fracas {

inline constexpr std::size_t most_servers_from_a_hub = 4096;

struct FoundServer {
  Invite invite;  // with no room and no secret
  ServerInfo info;
  bool is_local = false;
};

[[nodiscard]] std::optional<FoundServer> read_local_advert(std::string_view datagram,
                                                           const IpAddress& from);
[[nodiscard]] Result<std::vector<FoundServer>> read_hub_list(std::string_view message,
                                                             const ServerAddress& hub);

struct FoundRoom {
  const FoundServer* server = nullptr;
  const ListedRoom* room = nullptr;

  [[nodiscard]] Invite invite() const;
  // Anybody can come in and play.
  [[nodiscard]] bool has_free_place() const;
};

// A room's mode and map as the player reads them, which a search finds as well as their names.
using CourseWords = std::function<std::string(const ListedRoom&)>;

// Those whose server, name, mode and map together hold each word of `search`, in any letter case.
// Those on the local network come first, and then the busiest.
[[nodiscard]] std::vector<FoundRoom> rooms_matching(std::span<const FoundServer> servers,
                                                    std::string_view search,
                                                    const CourseWords& course = {});
// The one with a free place and the most people; the first of equals.
[[nodiscard]] std::optional<FoundRoom> best_room(std::span<const FoundRoom> rooms);

}  // namespace fracas
