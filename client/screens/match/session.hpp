// One visit to a server: its server if that is ours, and the connection to it.
#pragma once

#include <memory>
#include <optional>

#include "client/connection/connection.hpp"
#include "client/screens/client.hpp"
#include "client/screens/match/author_panel.hpp"
#include "client/screens/match/local_server.hpp"

namespace fracas::screens {

class Session {
 public:
  Session(Client& client, PlayRequest request);

  void update(Instant now, const Controls& controls);

  const PlayRequest& request() const { return request_; }
  // Others can join, and the game ends for them when this does.
  bool is_hosting() const;
  // Null while our server starts.
  Connection* connection() const { return connection_.get(); }
  // Null until there is a scene to draw, and after the end.
  Link* live_link() const;
  const std::optional<Disconnect>& ending() const { return ending_; }
  // Only our own server has a say in it.
  const AuthorPanel& author_panel() const { return author_panel_; }
  // Whether the player ever got in.
  bool has_entered() const { return has_entered_; }

 private:
  const Identity& identity();
  void connect(const Destination& destination);

  Client& client_;
  PlayRequest request_;
  std::optional<LocalServer> server_;
  AuthorPanel author_panel_;
  std::unique_ptr<Connection> connection_;
  std::optional<Disconnect> ending_;
  bool has_entered_ = false;
};

}  // namespace fracas::screens
