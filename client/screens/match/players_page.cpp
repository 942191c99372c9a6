#include "client/screens/match/players_page.hpp"

#include "client/screens/gui/panels.hpp"
#include "client/screens/match/scoreboard.hpp"
#include "client/screens/match/watching.hpp"
#include "proto/admin.pb.h"
#include "shared/base/letter_case.hpp"
#include "shared/wire/limits.hpp"

namespace fracas::screens {
namespace {

constexpr float player_button_width = 90;
// A moderator's ban from the game. A hosted game's ends with that game.
constexpr std::chrono::seconds ban_time = std::chrono::days{1};

ButtonLook small_button(bool possible, bool chosen = false, std::string_view caption = {}) {
  return {.width = player_button_width,
          .height = 32,
          .emphasis = possible ? chosen_if(chosen) : Emphasis::disabled,
          .text_size = TextSize::small,
          .caption = caption};
}

bool moves_players(const Link& link) {
  return link.moderates() && link.pack()->rules.teams > 0 && !link.pack()->rules.script_picks_teams;
}

float buttons_width(const Link& link) {
  const int count = 3 + (link.moderates() ? 1 : 0) + (moves_players(link) ? 1 : 0);
  return (player_button_width + 10) * static_cast<float>(count);
}

proto::admin::Request order_about(const Standing& standing,
                                  proto::admin::Request::Command command) {
  proto::admin::Request request;
  request.set_command(command);
  request.set_player(number_of(standing.player));
  return request;
}

}  // namespace

PageExit PlayersPage::draw(Link& link) {
  const Dialog dialog{"Players", 720 + buttons_width(link), 620};
  text_field("Search", search_, {.hint = "Find a name", .max_bytes = max_name_bytes});
  std::vector<std::pair<const Standing*, bool>> found;
  for (const bool watches : {false, true}) {
    for (const Standing& standing : watches ? link.spectators() : link.standings()) {
      if (lower_case(standing.name).find(lower_case(search_)) != std::string::npos)
        found.emplace_back(&standing, watches);
    }
  }
  // In an order that scores don't change, or a row could move under the finger that kicks.
  std::ranges::sort(found, {}, [](const auto& row) {
    return std::pair{row.first->controller, row.first->player};
  });
  PageExit exit = PageExit::none;
  {
    const ScrollBox list{"List", footer_height};
    draw_headings(blank(width_left() - buttons_width(link), 18), scores_of(link));
    visible_rows(found.size(), [&](std::size_t row) {
      if (draw_player(link, *found[row].first, found[row].second)) exit = PageExit::to_match;
    });
  }
  if (button("Back", {.width = 160, .emphasis = Emphasis::primary})) exit = PageExit::to_menu;
  if (exit != PageExit::none || ImGui::IsWindowAppearing()) to_ban_ = PlayerId::none;
  return exit;
}

bool PlayersPage::draw_player(Link& link, const Standing& standing, bool watches) {
  const IdScope scope{index_of(standing.player)};
  const Rect row = blank(width_left() - buttons_width(link), 32);
  if (watches) {
    write_in(row.grown(-dp(8)), standing.name + " is watching", small_print);
  } else {
    draw_standing(row, scores_of(link), standing);
  }
  ImGui::SameLine();
  bool leaves = button("Follow", small_button(!watches && is_watching(*link.scene()),
                                              link.followed() == standing.player));
  if (leaves) link.follow(standing.player);
  ImGui::SameLine();
  const bool is_other = standing.player != link.player() && standing.controller != Controller::bot;
  if (button("Mute", small_button(is_other, chat_.is_muted(standing.alias))))
    chat_.toggle_mute(standing.alias);
  ImGui::SameLine();
  if (link.moderates()) {
    draw_powers(link, standing, watches);
  } else if (button("Vote out", small_button(is_other && !standing.moderates))) {
    link.call_vote(Proposal::kick, standing.player);
    leaves = true;
  }
  return leaves;
}

void PlayersPage::draw_powers(Link& link, const Standing& standing, bool watches) {
  using Request = proto::admin::Request;
  const bool is_person = standing.controller != Controller::bot;
  const bool is_other = is_person && standing.player != link.player();
  if (moves_players(link)) {
    if (button("Move", small_button(is_person && !watches))) {
      Request request = order_about(standing, Request::TEAM);
      request.set_team(
          static_cast<std::uint32_t>(number_of(standing.team) % link.pack()->rules.teams + 1));
      link.command(request);
    }
    ImGui::SameLine();
  }
  if (button("Kick", small_button(is_other))) link.command(order_about(standing, Request::KICK));
  ImGui::SameLine();
  const bool is_sure = to_ban_ == standing.player;
  if (!button("Ban",
              small_button(is_other && !standing.moderates, is_sure, is_sure ? "Sure?" : "")))
    return;
  to_ban_ = standing.player;
  if (!is_sure) return;
  Request request = order_about(standing, Request::BAN);
  request.set_seconds(ban_time.count());
  request.set_with_own_address(true);
  link.command(request);
}

}  // namespace fracas::screens
