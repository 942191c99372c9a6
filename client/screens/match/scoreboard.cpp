#include "client/screens/match/scoreboard.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "client/screens/gui/panels.hpp"
#include "client/screens/match/watching.hpp"
#include "proto/pack.pb.h"

namespace fracas::screens {
namespace {

constexpr float standing_height = 28;

// Place, name, score, defeats, falls and ping.
using RowTexts = std::array<std::string, 6>;

void draw_columns(Rect row, const RowTexts& texts, Pen pen) {
  constexpr std::array edges{0.F, 0.08F, 0.15F, 0.47F, 0.62F, 0.77F, 0.88F, 0.98F};
  write_in(row.strip(edges[2], edges[3]), texts[1], pen);
  pen.align = Align::right;
  write_in(row.strip(edges[0], edges[1]), texts[0], pen);
  for (std::size_t column = 2; column < texts.size(); ++column) {
    write_in(row.strip(edges[column + 1], edges[column + 2]), texts[column], pen);
    pen.text_size = TextSize::small;
  }
}

std::string ping_text(const Standing& standing) {
  if (standing.controller == Controller::bot) return "bot";
  return standing.ping_ms ? fmt::format("{}", *standing.ping_ms) : "";
}

void draw_team_scores(const Scores& scores) {
  const int teams = scores.pack.rules.teams;
  const float width = teams > 0 ? share_of_line(teams) : 0;
  for (int number = 1; number <= teams; ++number) {
    if (number > 1) ImGui::SameLine();
    const Rect tile = blank(width, 34);
    fill(tile, theme::well);
    outline(tile, team_colour(Team{number}));
    write_in(tile,
             fmt::format("{}  {}", team_name(scores.pack, Team{number}),
                         scores.match.team_scores.at(static_cast<std::size_t>(number - 1))),
             {.align = Align::centre});
  }
}

}  // namespace

Scores scores_of(const Link& link) {
  return {*link.pack(), link.scene()->match, link.standings(), link.player()};
}

std::string map_title(const Pack& pack, MapId map) {
  const std::string& title = pack.message->maps(number_of(map)).title();
  return title.empty() ? pack[map].name : title;
}

std::string course_title(const Pack& pack, MapId map) {
  const std::string& title = pack.message->title();
  return fmt::format("{} · {}", title.empty() ? pack.name : title, map_title(pack, map));
}

std::size_t placing(std::span<const Standing> standings, const Standing& standing) {
  const auto equal =
      std::ranges::lower_bound(standings, standing.score, std::greater{}, &Standing::score);
  return static_cast<std::size_t>(equal - standings.begin()) + 1;
}

void draw_headings(Rect row, const Scores& scores) {
  draw_columns(row, {"", "Name", scores.timed ? "Best" : "Score", "Defeats", "Falls", "Ping"},
               small_print);
}

void draw_standing(Rect row, const Scores& scores, const Standing& standing) {
  const bool own = standing.player == scores.own;
  fill(row, own ? faded(palette::gold, 0.22F) : faded(theme::raised, 0.25F), 7);
  ImGui::GetWindowDrawList()->AddCircleFilled(
      row.strip(0.08F, 0.15F).centre(), dp(8),
      packed(player_colour(standing.player, standing.team)));
  draw_columns(
      row,
      {fmt::format("{}", placing(scores.standings, standing)), standing.name,
       scores.timed ? best_time_text(standing) : fmt::format("{}", standing.score),
       fmt::format("{}", standing.defeats), fmt::format("{}", standing.falls), ping_text(standing)},
      {.colour = own ? palette::gold : palette::paper});
}

void draw_leaders(const Scores& scores, std::size_t most_rows) {
  draw_team_scores(scores);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, dp(10, 4));
  draw_headings(blank(0, 20), scores);
  const auto shown = scores.standings.first(std::min(most_rows, scores.standings.size()));
  const Standing* own = find_standing(scores.standings.subspan(shown.size()), scores.own);
  for (const Standing& standing : shown) {
    draw_standing(blank(0, standing_height), scores,
                  own && &standing == &shown.back() ? *own : standing);
  }
  if (shown.size() < scores.standings.size()) {
    paragraph(fmt::format("and {} more", scores.standings.size() - shown.size()),
              {TextSize::small, palette::muted, Align::centre});
  }
  ImGui::PopStyleVar();
}

void draw_scoreboard(const Scores& scores, std::size_t spectators) {
  const Panel panel{"Scores", {.width = 700, .opacity = 0.94F, .takes_input = false}};
  const Rect head = blank(0, 30);
  write_in(head.strip(0, 0.65F), course_title(scores.pack, scores.match.map),
           {.colour = palette::gold});
  std::string crowd = fmt::format("{} playing", scores.standings.size());
  if (spectators > 0) crowd += fmt::format(", {} watching", spectators);
  write_in(head, crowd, {TextSize::small, palette::muted, Align::right});
  const float room = ImGui::GetIO().DisplaySize.y - dp(200);
  draw_leaders(scores, static_cast<std::size_t>(std::max(room / dp(standing_height + 4), 2.F)));
}

}  // namespace fracas::screens
