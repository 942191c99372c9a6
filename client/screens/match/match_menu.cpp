#include "client/screens/match/match_menu.hpp"

#include "client/screens/gui/panels.hpp"
#include "client/screens/match/leaderboard_page.hpp"
#include "client/screens/match/lobby_panel.hpp"
#include "client/screens/match/scoreboard.hpp"
#include "client/screens/match/watching.hpp"
#include "client/screens/menu/character_page.hpp"
#include "client/screens/menu/menu_screen.hpp"
#include "client/view/wording.hpp"
#include "proto/admin.pb.h"
#include "shared/base/plural.hpp"

namespace fracas::screens {
namespace {

// Which of the two was pressed, if any.
std::optional<int> pair_of_buttons(std::string_view left, std::string_view right) {
  const ButtonLook look{.width = share_of_line(2)};
  const bool is_left = button(left, look);
  ImGui::SameLine();
  if (button(right, look)) return 1;
  return is_left ? std::optional{0} : std::nullopt;
}

template <typename Test>
std::vector<const Standing*> standings_where(const Link& link, Test test) {
  std::vector<const Standing*> found;
  for (const Standing& standing : link.standings()) {
    if (test(standing)) found.push_back(&standing);
  }
  return found;
}

}  // namespace

bool MatchMenu::take(Control control) {
  if (page_ == Page::settings && settings_.take(control)) return true;
  if (!goes_back(control)) return false;
  page_ = page_ > Page::main && page_ <= Page::settings ? Page::main : Page::closed;
  return true;
}

void MatchMenu::draw(Link& link) {
  if (is_open()) dim_backdrop();
  switch (page_) {
    case Page::main:
      draw_main(link);
      break;
    case Page::players:
      take_exit(players_.draw(link));
      break;
    case Page::setup:
      take_exit(setup_->draw(link));
      break;
    case Page::leaderboard:
      if (!draw_leaderboard(link)) page_ = Page::main;
      break;
    case Page::ending:
      draw_ending(link);
      break;
    case Page::appearance:
      if (!draw_character_page(client_, link.player())) page_ = Page::main;
      break;
    case Page::settings:
      if (!settings_.draw()) page_ = Page::main;
      break;
    case Page::invitation:
      if (!invite_.draw(link)) page_ = Page::closed;
      break;
    case Page::characters:
      draw_characters(link);
      break;
    case Page::closed:
      break;
  }
}

void MatchMenu::draw_main(Link& link) {
  const Panel panel{"Match menu", {.width = 460}};
  paragraph(link.hold() == Hold::paused ? "Paused" : "Menu",
            {TextSize::heading, palette::gold, Align::centre, true});
  paragraph(course_title(*link.pack(), link.scene()->match.map),
            {TextSize::small, palette::muted, Align::centre});
  if (button("Resume", {.emphasis = Emphasis::primary})) page_ = Page::closed;
  draw_votes(link);
  const bool playing = link.scene()->own.has_value();
  if (link.may_choose()) {
    if (button("Choose a character")) page_ = Page::characters;
  } else if (button(playing ? "Spectate" : "Join the match")) {
    link.spectate(playing);
    page_ = Page::closed;
  }
  draw_team_choice(link);
  if (const auto pressed = pair_of_buttons("Players", "Leaderboard"))
    page_ = *pressed == 0 ? Page::players : Page::leaderboard;
  draw_steering(link);
  const bool takes_guests =
      session_.is_hosting() || std::holds_alternative<Destination>(session_.request().place);
  if (takes_guests && button("Invite friends")) open(Page::invitation);
  if (const auto pressed = pair_of_buttons("Settings", "Your character"))
    page_ = *pressed == 0 ? Page::settings : Page::appearance;
  if (button("Leave", {.caption = session_.is_hosting() ? "Stop hosting" : ""})) {
    quits_ = false;
    if (may_leave(link, false)) leave(link);
  }
}

void MatchMenu::take_exit(PageExit exit) {
  if (exit != PageExit::none) page_ = exit == PageExit::to_menu ? Page::main : Page::closed;
}

void MatchMenu::draw_team_choice(Link& link) {
  if (link.pack()->rules.script_picks_teams) return;
  const Standing* own = find_standing(link.standings(), link.player());
  for (int number = 1; own && number <= link.pack()->rules.teams; ++number) {
    const Team team{number};
    if (team != own->team &&
        button(fmt::format("Change to {} team", team_name(*link.pack(), team)))) {
      link.change_team(team);
      page_ = Page::closed;
    }
  }
}

void MatchMenu::draw_votes(Link& link) {
  if (may_get_ready(link) &&
      button("Ready", {.emphasis = chosen_if(!link.is_ready()),
                       .caption = link.is_ready() ? "Not ready" : "I'm ready"})) {
    link.set_ready(!link.is_ready());
    page_ = Page::closed;
  }
  const VoteCount& vote = link.bulletin().called_vote;
  if (!vote.may_answer) return;
  paragraph(question_of(vote), {TextSize::small, palette::gold, Align::centre});
  if (const auto answer = pair_of_buttons("Yes", "No")) {
    link.answer_vote(*answer == 0);
    page_ = Page::closed;
  }
}

void MatchMenu::draw_steering(Link& link) {
  using Request = proto::admin::Request;
  const auto order = [&](Request::Command command) {
    Request request;
    request.set_command(command);
    link.command(request);
    page_ = Page::closed;
  };
  if (!link.moderates()) {
    const auto pressed = link.is_alone() ? pair_of_buttons("Restart", "Skip")
                                         : pair_of_buttons("Vote to restart", "Vote to skip");
    if (!pressed) return;
    link.call_vote(*pressed == 0 ? Proposal::restart : Proposal::skip);
    page_ = Page::closed;
    return;
  }
  const bool waits = link.room_phase() == Phase::waiting;
  if (const auto pressed = pair_of_buttons(waits ? "Start now" : "Restart", "Skip")) {
    const Request::Command first = waits ? Request::START : Request::RESTART;
    order(*pressed == 0 ? first : Request::SKIP);
  }
  const bool is_paused = link.bulletin().terms.paused;
  const auto pressed =
      pair_of_buttons("Match setup", is_paused ? "End the pause" : "Pause for all");
  if (pressed == 0) {
    setup_.emplace(client_, link);
    page_ = Page::setup;
  } else if (pressed) {
    order(is_paused ? Request::RESUME : Request::PAUSE);
  }
}

bool MatchMenu::may_leave(const Link& link, bool quits) {
  if (!session_.is_hosting() || link.is_alone() || page_ == Page::ending) return true;
  quits_ = quits;
  page_ = Page::ending;
  return false;
}

void MatchMenu::leave(Link& link) {
  link.leave();
  if (quits_) {
    client_.exit.emplace();
  } else {
    open_menu(client_);
  }
}

void MatchMenu::draw_ending(Link& link) {
  const Dialog dialog{"End the game for everybody?", 620};
  const auto guests =
      std::ranges::count(link.standings(), Controller::person, &Standing::controller) +
      std::ssize(link.spectators()) - 1;
  paragraph(
      fmt::format("{} here, and will be sent away. Match setup changes the mode without that.",
                  counted(guests, "guest is", "guests are")));
  const float width = share_of_line(2);
  if (button("Keep playing", {.width = width, .emphasis = Emphasis::primary})) page_ = Page::closed;
  ImGui::SameLine();
  if (button("End the game", {.width = width})) leave(link);
}

void MatchMenu::draw_characters(Link& link) {
  if (!link.may_choose()) page_ = Page::closed;
  const Dialog dialog{"Choose a character", 800, 520};
  paragraph("Bots play the others.", small_print);
  const auto bots = standings_where(
      link, [](const Standing& standing) { return standing.controller == Controller::bot; });
  {
    const ScrollBox list{"List", footer_height};
    draw_headings(blank(0, 18), scores_of(link));
    visible_rows(bots.size(), [&](std::size_t row) {
      const Hotspot place = hotspot(bots[row]->name, 0, 34);
      draw_standing(place.area, scores_of(link), *bots[row]);
      if (bots[row]->name == client_.player_name()) ImGui::SetItemDefaultFocus();
      if (place.lit) outline(place.area, palette::paper, 7);
      if (place.pressed) link.take_over(bots[row]->player);
    });
  }
  if (button("Look around first", {.width = 240})) page_ = Page::closed;
}

}  // namespace fracas::screens
