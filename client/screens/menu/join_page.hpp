// Joining by a link or an address, from a list, or from the favourite and recent servers.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "client/connection/server_query.hpp"
#include "client/screens/client.hpp"
#include "client/screens/menu/room_browser.hpp"

namespace fracas::screens {

// Opening it asks the local network, the player's hubs, and the favourite and recent servers.
// Nothing else in the menu uses the network.
class JoinPage {
 public:
  JoinPage(Client& client, std::string address);

  void update(Instant now);
  // Returns whether the page stays.
  bool draw();

 private:
  struct Listing {
    std::unique_ptr<ServerQuery> query;  // until it has its answer
    std::optional<Result<ServerInfo>> answer;
  };

  void draw_address_line();
  void draw_servers(std::string_view heading, const std::vector<std::string>& addresses);
  void draw_server(const std::string& text, const Destination& destination);
  void draw_room(const ServerAddress& server, const ListedRoom& room);
  const Listing& listing_of(Destination destination);
  void join(const Destination& destination);

  Client& client_;
  std::optional<RoomBrowser> browser_;  // made anew by a refresh
  std::string address_;
  std::string complaint_;
  std::map<std::string, Listing> listings_;  // by host and port, or by link
  bool was_refused_ = false;
  bool spectate_ = false;
};

}  // namespace fracas::screens
