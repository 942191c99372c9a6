#include "client/screens/match/match_menu.hpp"

#include "client/screens/gui/panels.hpp"
#include "client/screens/match/scoreboard.hpp"
#include "client/screens/match/watching.hpp"
#include "client/screens/menu/menu_screen.hpp"
#include "shared/base/letter_case.hpp"
#include "shared/platform/sockets.hpp"

namespace fracas::screens {
namespace {

constexpr float player_buttons_width = 220;

std::optional<std::uint16_t> public_port_of(const PlayRequest& request) {
  const auto* local = std::get_if<LocalMatch>(&request.place);
  return local ? local->public_port : std::nullopt;
}

Scores scores_of(const Link& link) {
  return {*link.pack(), link.scene()->match, link.standings(), link.player()};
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

void MatchMenu::open(Page page) {
  page_ = page;
  if (page != Page::invitation) return;
  constexpr std::size_t most_shown = 6;
  addresses_.clear();
  for (const IpAddress& ip : own_addresses()) {
    if (addresses_.size() < most_shown)
      addresses_.push_back(to_string(Address{ip, *public_port_of(session_.request())}));
  }
}

bool MatchMenu::take(Control control) {
  if (page_ == Page::settings && settings_.take(control)) return true;
  if (!goes_back(control)) return false;
  page_ = page_ == Page::players || page_ == Page::settings ? Page::main : Page::closed;
  return true;
}

void MatchMenu::draw(Link& link) {
  if (is_open()) dim_backdrop();
  switch (page_) {
    case Page::main:
      draw_main(link);
      break;
    case Page::players:
      draw_players(link);
      break;
    case Page::settings:
      if (!settings_.draw()) page_ = Page::main;
      break;
    case Page::invitation:
      draw_invitation();
      break;
    case Page::characters:
      draw_characters(link);
      break;
    case Page::closed:
      break;
  }
}

void MatchMenu::draw_main(Link& link) {
  const Panel panel{"Match menu", {.width = 400}};
  paragraph(link.hold() == Hold::paused ? "Paused" : "Menu",
            {TextSize::heading, palette::gold, Align::centre, true});
  paragraph(course_title(*link.pack(), link.scene()->match.map),
            {TextSize::small, palette::muted, Align::centre});
  if (button("Resume", {.emphasis = Emphasis::primary})) page_ = Page::closed;
  const bool playing = link.scene()->own.has_value();
  if (link.may_choose()) {
    if (button("Choose a character")) page_ = Page::characters;
  } else if (button(playing ? "Spectate" : "Join the match")) {
    link.spectate(playing);
    page_ = Page::closed;
  }
  draw_team_choice(link);
  if (button("Players")) page_ = Page::players;
  if (public_port_of(session_.request()) && button("Invite friends")) open(Page::invitation);
  if (button("Settings")) page_ = Page::settings;
  if (button("Leave", {.caption = public_port_of(session_.request()) ? "Stop hosting" : ""})) {
    link.leave();
    open_menu(client_);
  }
}

void MatchMenu::draw_team_choice(Link& link) {
  const Standing* own = find_standing(link.standings(), link.player());
  for (int number = 1; own && number <= link.pack()->rules.teams; ++number) {
    const Team team{number};
    if (team != own->team && button(fmt::format("Change to {} team", team_name(team)))) {
      link.change_team(team);
      page_ = Page::closed;
    }
  }
}

void MatchMenu::draw_players(Link& link) {
  const Dialog dialog{"Players", 940, 620};
  text_field("Search", search_, {.hint = "Find a name", .max_bytes = max_name_bytes});
  std::vector<std::pair<const Standing*, bool>> found;
  for (const bool watches : {false, true}) {
    for (const Standing& standing : watches ? link.spectators() : link.standings()) {
      if (lower_case(standing.name).find(lower_case(search_)) != std::string::npos)
        found.emplace_back(&standing, watches);
    }
  }
  {
    const ScrollBox list{"List", footer_height};
    draw_headings(blank(width_left() - player_buttons_width, 18));
    visible_rows(found.size(),
                 [&](std::size_t row) { draw_player(link, *found[row].first, found[row].second); });
  }
  if (button("Back", {.width = 160, .emphasis = Emphasis::primary})) page_ = Page::main;
}

void MatchMenu::draw_player(Link& link, const Standing& standing, bool watches) {
  constexpr ButtonLook look{.width = 100, .height = 32, .text_size = TextSize::small};
  const IdScope scope{index_of(standing.player)};
  const auto look_if = [&](bool possible, bool chosen) {
    ButtonLook changed = look;
    changed.emphasis = possible ? chosen_if(chosen) : Emphasis::disabled;
    return changed;
  };
  const Rect row = blank(width_left() - player_buttons_width, look.height);
  if (watches) {
    write_in(row.grown(-dp(8)), standing.name + " is watching", small_print);
  } else {
    draw_standing(row, scores_of(link), standing);
  }
  ImGui::SameLine();
  if (button("Follow",
             look_if(!watches && is_watching(*link.scene()), link.followed() == standing.player))) {
    link.follow(standing.player);
    page_ = Page::closed;
  }
  ImGui::SameLine();
  const bool speaks = standing.player != link.player() && standing.controller != Controller::bot;
  if (button("Mute", look_if(speaks, chat_.is_muted(standing.alias))))
    chat_.toggle_mute(standing.alias);
}

void MatchMenu::draw_invitation() {
  const Dialog dialog{"Invite friends", 720};
  paragraph(addresses_.empty() ? "This machine is on no network."
                               : "Friends on your network join one of these addresses.");
  for (const std::string& address : addresses_) {
    const IdScope scope{address};
    const Rect plate = blank(width_left() - 110, widget_height);
    fill(plate, theme::well);
    write_in(plate.grown(-dp(12)), address, {.colour = palette::gold});
    ImGui::SameLine();
    if (button("Copy")) ImGui::SetClipboardText(address.c_str());
  }
  paragraph(
      fmt::format("For friends elsewhere, have your router forward port {}, both TCP and UDP, "
                  "to this machine, and give them the router's public address.",
                  *public_port_of(session_.request())),
      small_print);
  if (button("Play", {.emphasis = Emphasis::primary})) page_ = Page::closed;
}

void MatchMenu::draw_characters(Link& link) {
  if (!link.may_choose()) page_ = Page::closed;
  const Dialog dialog{"Choose a character", 800, 520};
  paragraph("Bots play the others.", small_print);
  const auto bots = standings_where(
      link, [](const Standing& standing) { return standing.controller == Controller::bot; });
  {
    const ScrollBox list{"List", footer_height};
    draw_headings(blank(0, 18));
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
