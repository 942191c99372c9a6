// Everybody in the room, and what may be done about each of them.
#pragma once

#include <string>

#include "client/link/link.hpp"
#include "client/screens/match/chat.hpp"
#include "client/screens/match/page_exit.hpp"

namespace fracas::screens {

class PlayersPage {
 public:
  explicit PlayersPage(ChatBox& chat) : chat_(chat) {}

  [[nodiscard]] PageExit draw(Link& link);

 private:
  // Returns whether the player wants to see the match now.
  bool draw_player(Link& link, const Standing& standing, bool watches);
  void draw_powers(Link& link, const Standing& standing, bool watches);

  ChatBox& chat_;
  std::string search_;
  PlayerId to_ban_ = PlayerId::none;  // after a second press
};

}  // namespace fracas::screens
