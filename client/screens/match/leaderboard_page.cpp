#include "client/screens/match/leaderboard_page.hpp"

#include <algorithm>
#include <array>

#include "client/screens/gui/panels.hpp"
#include "client/screens/gui/theme.hpp"
#include "proto/admin.pb.h"
#include "shared/base/stopwatch.hpp"

namespace fracas::screens {
namespace {

void draw_leader_columns(Rect row, const std::array<std::string, 5>& texts, Pen pen) {
  write_in(row.strip(0.13F, 0.56F), texts[1], pen);
  pen.align = Align::right;
  write_in(row.strip(0, 0.1F), texts[0], pen);
  write_in(row.strip(0.56F, 0.7F), texts[2], pen);
  write_in(row.strip(0.7F, 0.85F), texts[3], pen);
  write_in(row.strip(0.85F, 0.98F), texts[4], pen);
}

void draw_holder_columns(Rect row, const std::array<std::string, 4>& texts, Pen pen) {
  write_in(row.strip(0.13F, 0.56F), texts[1], pen);
  pen.align = Align::right;
  write_in(row.strip(0, 0.1F), texts[0], pen);
  write_in(row.strip(0.56F, 0.76F), texts[2], pen);
  write_in(row.strip(0.76F, 0.98F), texts[3], pen);
}

Rect row_plate(bool is_own) {
  const Rect row = blank(0, 28);
  fill(row, is_own ? faded(palette::gold, 0.22F) : faded(theme::raised, 0.25F), 7);
  return row;
}

void draw_leader(const Leader& leader, bool is_own) {
  using std::to_string;
  draw_leader_columns(row_plate(is_own),
                      {to_string(leader.place), leader.name, to_string(leader.rating),
                       to_string(leader.matches), to_string(leader.wins)},
                      {.colour = is_own ? palette::gold : palette::paper});
}

void draw_holder(const RecordHolder& holder, bool is_own) {
  draw_holder_columns(
      row_plate(is_own),
      {std::to_string(holder.place), holder.name, stopwatch_text(holder.time.count()), holder.day},
      {.colour = is_own ? palette::gold : palette::paper});
}

void draw_ratings(const Leaders& leaders) {
  if (leaders.best.empty()) {
    paragraph("Nobody is rated yet. A match counts when people play against each other to its end.",
              small_print);
    return;
  }
  const std::optional<Leader>& own = leaders.own;
  draw_leader_columns(blank(0, 18), {"", "Name", "Rating", "Matches", "Wins"}, small_print);
  if (own && std::cmp_greater(own->place, leaders.best.size())) draw_leader(*own, true);
  visible_rows(leaders.best.size(), [&](std::size_t row) {
    draw_leader(leaders.best[row], own && own->place == leaders.best[row].place);
  });
}

void draw_records(const MapRecords& records) {
  draw_holder_columns(blank(0, 18), {"", "Best times on this map", "Time", "Day"}, small_print);
  if (records.own && std::ranges::count(records.best, *records.own) == 0)
    draw_holder(*records.own, true);
  visible_rows(records.best.size(), [&](std::size_t row) {
    draw_holder(records.best[row], records.best[row] == records.own);
  });
}

void ask_for(proto::admin::Request::Command list, Link& link) {
  proto::admin::Request request;
  request.set_command(list);
  request.set_count(most_leaders_shown);
  link.command(request);
}

}  // namespace

bool draw_leaderboard(Link& link) {
  const Dialog dialog{"Leaderboard", 760, 620};
  // Where a map has records they come first, as they are what its players came for.
  ImGuiStorage& state = *ImGui::GetStateStorage();
  const ImGuiID choice = ImGui::GetID("wants ratings");
  if (ImGui::IsWindowAppearing()) {
    state.SetBool(choice, false);
    ask_for(proto::admin::Request::RECORDS, link);
    ask_for(proto::admin::Request::LEADERBOARD, link);
  }
  const bool wants_ratings = state.GetBool(choice);
  const Bulletin& bulletin = link.bulletin();
  const bool has_records = bulletin.records && !bulletin.records->best.empty();
  {
    const ScrollBox list{"List", footer_height};
    if (has_records && !wants_ratings) {
      draw_records(*bulletin.records);
    } else if (bulletin.leaders) {
      draw_ratings(*bulletin.leaders);
    }
  }
  if (button("Back", {.width = 160, .emphasis = Emphasis::primary})) return false;
  if (has_records) {
    ImGui::SameLine();
    at_right(200);
    if (button("Other list", {.caption = wants_ratings ? "Best times" : "Ratings"}))
      state.SetBool(choice, !wants_ratings);
  }
  return true;
}

}  // namespace fracas::screens
