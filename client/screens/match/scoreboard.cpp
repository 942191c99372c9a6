#include "client/screens/match/scoreboard.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "client/screens/gui/panels.hpp"
#include "client/screens/match/standings.hpp"
#include "proto/pack.pb.h"

namespace fracas::screens {
namespace {

constexpr float standing_height = 28;

constexpr float place_width = 34;
constexpr float dot_width = 30;
constexpr float score_width = 70;
constexpr float count_width = 84;
constexpr float ping_width = 46;

struct RowTexts {
  std::string place, name, score, rivals, monsters, deaths, ping;
};

// From the right, so that the name gets what is left.
void draw_columns(Rect row, const ScoreColumns& shown, const RowTexts& texts, const Pen& pen) {
  Rect rest{row.min, {row.max.x - dp(10), row.max.y}};
  const auto column = [&](std::string_view text, float width, TextSize size) {
    const float right = std::exchange(rest.max.x, rest.max.x - dp(width));
    write_in({{rest.max.x, row.min.y}, {right, row.max.y}}, text, {size, pen.colour, Align::right});
  };
  column(texts.ping, ping_width, TextSize::small);
  if (shown.deaths) column(texts.deaths, count_width - 16, TextSize::small);
  if (shown.monsters) column(texts.monsters, count_width, TextSize::small);
  if (shown.rivals) column(texts.rivals, count_width - 26, TextSize::small);
  column(texts.score, score_width, pen.text_size);
  write_in({row.min, {row.min.x + dp(place_width), row.max.y}}, texts.place,
           {TextSize::small, pen.colour, Align::right});
  rest.min.x += dp(place_width + dot_width);
  write_in(rest, texts.name, pen);
}

std::string ping_text(const Standing& standing) {
  if (standing.controller == Controller::bot) return "bot";
  return standing.ping_ms ? fmt::format("{}", *standing.ping_ms) : "";
}

void draw_team(const Scores& scores, Team team) {
  const Rect row = blank(0, standing_height);
  fill(row, mixed(team_colour(team), palette::ink, 0.35F), 7);
  draw_columns(row, scores.columns,
               {.name = std::string{team_name(scores.pack, team)},
                .score = std::to_string(scores.match.team_scores.at(index_of(team) - 1))},
               {});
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

ScoreColumns columns_for(const Pack& pack, std::span<const Standing> standings) {
  ScoreColumns columns{.rivals = pack.rules.players_fight, .deaths = pack.rules.players_fight};
  for (const Standing& standing : standings) {
    columns.monsters = columns.monsters || monsters_of(pack, standing) > 0;
    columns.deaths = columns.deaths || standing.falls > 0;
  }
  return columns;
}

int monsters_of(const Pack& pack, const Standing& standing) {
  return pack.rules.players_fight ? std::min(standing.monsters, standing.defeats)
                                  : standing.defeats;
}

void draw_headings(Rect row, const Scores& scores) {
  draw_columns(
      row, scores.columns,
      {"", "Name", scores.timed ? "Best" : "Score", "Rivals", "Monsters", "Deaths", "Ping"},
      small_print);
}

void draw_standing(Rect row, const Scores& scores, const Standing& standing) {
  const bool own = standing.player == scores.own;
  fill(row, own ? faded(palette::gold, 0.22F) : faded(theme::raised, 0.25F), 7);
  ImGui::GetWindowDrawList()->AddCircleFilled(
      {row.min.x + dp(place_width + dot_width / 2), row.centre().y}, dp(8),
      packed(player_colour(standing)));
  const int monsters = monsters_of(scores.pack, standing);
  // In a team, a place among all would only confuse.
  const bool has_place = standing.team == Team::none;
  draw_columns(
      row, scores.columns,
      {has_place ? std::to_string(placing(scores.match, scores.standings, standing)) : "",
       standing.name, scores.timed ? best_time_text(standing) : std::to_string(standing.score),
       std::to_string(standing.defeats - monsters), std::to_string(monsters),
       std::to_string(standing.falls), ping_text(standing)},
      {.colour = own ? palette::gold : palette::paper});
}

void draw_leaders(const Scores& scores, std::size_t most_rows) {
  const int teams = scores.pack.rules.teams;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, dp(10, 4));
  draw_headings(blank(0, 20), scores);
  std::size_t left_out = scores.standings.size();
  for (const auto& [team, rows] :
       sections_of(scores.match, teams, scores.standings, scores.own,
                   most_rows - std::min(most_rows, static_cast<std::size_t>(teams)))) {
    if (team != Team::none) draw_team(scores, team);
    for (const Standing* standing : rows)
      draw_standing(blank(0, standing_height), scores, *standing);
    left_out -= rows.size();
  }
  if (left_out > 0)
    paragraph(fmt::format("and {} more", left_out),
              {TextSize::small, palette::muted, Align::centre});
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
