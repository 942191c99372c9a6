// What shows instead of a match: the wait to get in, the questions on the way, and why it ended.
#pragma once

#include <string>

#include "client/screens/match/session.hpp"

namespace fracas::screens {

class ConnectScreen {
 public:
  ConnectScreen(Client& client, Session& session) : client_(client), session_(session) {}

  // Whether there is no match to show, or a question comes before it.
  [[nodiscard]] bool is_shut() const;
  // Ends the program if the command line asked for a match that can't be had.
  void update();
  void draw();

 private:
  bool wants_password() const;
  void draw_wait();
  void draw_changed_key(Connection& connection);
  void draw_password_prompt();
  void draw_ending();

  Client& client_;
  Session& session_;
  std::string password_;
  bool reported_ = false;
};

// Over a scene that stands still.
void draw_reconnection(const Connection& connection, Instant now);

}  // namespace fracas::screens
