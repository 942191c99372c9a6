// The part of the Join page that lists the rooms on the local network and on the player's hubs.
#pragma once

#include <map>
#include <memory>

#include "client/connection/browser.hpp"
#include "client/screens/client.hpp"
#include "client/screens/menu/room_words.hpp"

namespace fracas::screens {

// A listed server is contacted only when the player joins it or asks for its ping.
class RoomBrowser {
 public:
  explicit RoomBrowser(Client& client) : client_(client), browser_(client.network, client.hubs()) {}

  void update(Instant now);
  // Each gives the room that the player has chosen, if any.
  std::optional<Invite> draw_search_line();
  std::optional<Invite> draw_rooms();

 private:
  struct Ping {
    std::unique_ptr<ServerQuery> query;  // until it has its answer
    std::string words = "asking";
  };

  bool draw_room(const FoundRoom& found);
  void draw_ping(const FoundServer& server);

  Client& client_;
  Browser browser_;
  std::string search_;
  std::vector<FoundRoom> rooms_;
  std::size_t reported_rooms_ = 0;
  std::map<ServerId, Ping> pings_;
};

}  // namespace fracas::screens
