#include "client/screens/match/lobby_panel.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "client/screens/gui/panels.hpp"
#include "client/screens/gui/theme.hpp"
#include "client/screens/match/scoreboard.hpp"
#include "client/view/wording.hpp"

namespace fracas::screens {
namespace {

constexpr std::size_t most_names_in_lobby = 10;

std::string awaited_by(const Link& link) {
  const RoomTerms& terms = link.bulletin().terms;
  const auto players = std::ssize(link.standings());
  const auto ready = std::ranges::count(link.standings(), true, &Standing::ready);
  if (players < terms.min_players)
    return fmt::format("Waiting for players: {} of {}", players, terms.min_players);
  if (terms.needs_ready) return fmt::format("Ready: {} of {}", ready, players);
  return "Waiting for the match";
}

void draw_names(const Link& link) {
  // Those who are waited for come first, in case that not all fit.
  std::vector<Standing> people = link.standings();
  std::ranges::sort(people, {}, [&](const Standing& line) {
    return std::tuple{people.size() > most_names_in_lobby && line.ready, line.team, line.player};
  });
  for (const Standing& line :
       std::span{people}.first(std::min(people.size(), most_names_in_lobby))) {
    const Rect row = blank(0, 24);
    ImGui::GetWindowDrawList()->AddCircleFilled(row.strip(0, 0.07F).centre(), dp(7),
                                                packed(player_colour(line)));
    write_in(row.strip(0.1F, 0.76F), line.name,
             {TextSize::small, line.player == link.player() ? palette::gold : palette::paper});
    if (line.ready) write_in(row, "ready", {TextSize::small, palette::heal, Align::right});
  }
  if (people.size() > most_names_in_lobby)
    paragraph(fmt::format("and {} more", people.size() - most_names_in_lobby), small_print);
  if (!link.spectators().empty())
    paragraph(fmt::format("{} watching", link.spectators().size()), small_print);
}

}  // namespace

bool may_get_ready(const Link& link) {
  return link.bulletin().terms.needs_ready && link.own() && link.room_phase() != Phase::playing;
}

std::string key_hint(const Layout& layout, Action action, std::string_view what) {
  const std::string label = label_of(layout, action);
  return fmt::format("{}: {}", label.empty() ? "Menu" : label, what);
}

std::string question_of(const VoteCount& vote) {
  if (vote.proposal == Proposal::kick) return fmt::format("Kick {}?", isolated(vote.target));
  return vote.proposal == Proposal::skip ? "Skip this match?" : "Restart this match?";
}

void draw_lobby(const Link& link, const Layout& layout) {
  const Panel panel{"Lobby",
                    {.width = 310,
                     .anchor = {1, 1},
                     .offset = {-14, -14},
                     .padding = {16, 12},
                     .opacity = 0.9F,
                     .takes_input = false}};
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, dp(0, 4));
  paragraph(awaited_by(link), {.colour = palette::gold});
  paragraph(course_title(*link.pack(), link.scene()->match.map), small_print);
  draw_names(link);
  ImGui::Spacing();
  for (const std::string& line : link.bulletin().terms.motd) paragraph(isolated(line), small_print);
  if (may_get_ready(link)) {
    paragraph(key_hint(layout, Action::ready, link.is_ready() ? "not ready" : "I'm ready"),
              {.colour = link.is_ready() ? palette::muted : palette::heal});
  }
  if (link.pack()->rules.teams > 0 && !link.pack()->rules.script_picks_teams && link.own())
    paragraph("Change your team in the menu.", small_print);
  ImGui::PopStyleVar();
}

void draw_countdown(const Link& link) {
  // Over the clock, which has nothing to tell yet. Lower down it would hide the character.
  const Panel panel{"Countdown",
                    {.width = 420,
                     .anchor = {0.5F, 0},
                     .offset = {0, 8},
                     .padding = {16, 15},
                     .takes_input = false}};
  paragraph(course_title(*link.pack(), link.scene()->match.map), {.align = Align::centre});
  paragraph(std::to_string(std::max(link.countdown(), 1)),
            {TextSize::title, palette::gold, Align::centre, true});
}

void draw_called_vote(const VoteCount& vote, const Layout& layout) {
  if (vote.proposal == Proposal::none) return;
  const Panel panel{"Vote",
                    {.width = 310,
                     .anchor = {0, 0.5F},
                     .offset = {14, -40},
                     .padding = {16, 12},
                     .opacity = 0.9F,
                     .takes_input = false}};
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, dp(0, 4));
  paragraph(question_of(vote), {.colour = palette::gold});
  paragraph(fmt::format("{} of {} for, {} against · {} s", vote.yes, vote.needed, vote.no,
                        vote.seconds_left),
            small_print);
  progress_bar(static_cast<float>(vote.yes) / static_cast<float>(std::max(vote.needed, 1)));
  if (vote.may_answer) {
    paragraph(fmt::format("{}  ·  {}", key_hint(layout, Action::vote_yes, "yes"),
                          key_hint(layout, Action::vote_no, "no")),
              {TextSize::small});
  }
  ImGui::PopStyleVar();
}

}  // namespace fracas::screens
