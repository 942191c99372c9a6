// Joining by address, and the favourite and recent servers with their rooms.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "client/connection/server_query.hpp"
#include "client/screens/client.hpp"

namespace fracas::screens {

// Opening it asks the listed servers for their rooms. Nothing else in the menu uses the network.
class JoinPage {
 public:
  explicit JoinPage(Client& client) : client_(client) {}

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
  void draw_server(const std::string& text, const ServerAddress& address);
  void draw_room(const ServerAddress& server, const ListedRoom& room);
  const Listing& listing_of(const ServerAddress& address);
  void join(const ServerAddress& address);

  Client& client_;
  std::string address_;
  std::string complaint_;
  std::map<std::string, Listing> listings_;  // by host and port
  bool spectate_ = false;
};

}  // namespace fracas::screens
