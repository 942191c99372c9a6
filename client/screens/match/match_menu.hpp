// The menu that Esc opens in a match, and the pages behind it.
#pragma once

#include <string>
#include <vector>

#include "client/screens/match/chat.hpp"
#include "client/screens/match/session.hpp"
#include "client/screens/menu/settings_page.hpp"

namespace fracas::screens {

class MatchMenu {
 public:
  enum class Page { closed, main, players, settings, invitation, characters };

  MatchMenu(Client& client, Session& session, ChatBox& chat)
      : client_(client), session_(session), chat_(chat), settings_(client) {}

  bool is_open() const { return page_ != Page::closed; }
  void open(Page page);
  // While it is open. Whether it used the press up.
  bool take(Control control);
  void draw(Link& link);

 private:
  void draw_main(Link& link);
  void draw_team_choice(Link& link);
  void draw_players(Link& link);
  void draw_player(Link& link, const Standing& standing, bool watches);
  void draw_invitation();
  void draw_characters(Link& link);

  Client& client_;
  Session& session_;
  ChatBox& chat_;
  SettingsPage settings_;
  Page page_ = Page::closed;
  std::string search_;
  std::vector<std::string> addresses_;
};

}  // namespace fracas::screens
