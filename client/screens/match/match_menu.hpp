// The menu that Esc opens in a match, and the pages behind it.
#pragma once

#include <optional>

#include "client/screens/match/chat.hpp"
#include "client/screens/match/invite_page.hpp"
#include "client/screens/match/players_page.hpp"
#include "client/screens/match/session.hpp"
#include "client/screens/match/setup_page.hpp"
#include "client/screens/menu/settings_page.hpp"

namespace fracas::screens {

class MatchMenu {
 public:
  enum class Page {
    closed,
    main,
    players,
    setup,
    leaderboard,
    appearance,
    settings,
    invitation,
    characters,
    ending
  };

  MatchMenu(Client& client, Session& session, ChatBox& chat)
      : client_(client), session_(session), players_(chat), settings_(client) {}

  bool is_open() const { return page_ != Page::closed; }
  void open(Page page) { page_ = page; }
  // Whether the player may go at once. A host with guests is asked first.
  [[nodiscard]] bool may_leave(const Link& link, bool quits);
  // While it is open. Whether it used the press up.
  bool take(Control control);
  void draw(Link& link);

 private:
  void draw_main(Link& link);
  void draw_team_choice(Link& link);
  void draw_votes(Link& link);
  void draw_steering(Link& link);
  void draw_ending(Link& link);
  void leave(Link& link);
  void take_exit(PageExit exit);
  void draw_characters(Link& link);

  Client& client_;
  Session& session_;
  PlayersPage players_;
  std::optional<SetupPage> setup_;
  InvitePage invite_{session_};
  SettingsPage settings_;
  Page page_ = Page::closed;
  bool quits_ = false;  // and doesn't go back to the title, once the guests are sent away
};

}  // namespace fracas::screens
