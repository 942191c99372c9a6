#include "client/screens/match/leaderboard_page.hpp"

#include <array>

#include "client/screens/gui/panels.hpp"
#include "client/screens/gui/theme.hpp"
#include "proto/admin.pb.h"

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

void draw_leader(const Leader& leader, bool is_own) {
  using std::to_string;
  const Rect row = blank(0, 28);
  fill(row, is_own ? faded(palette::gold, 0.22F) : faded(theme::raised, 0.25F), 7);
  draw_leader_columns(row,
                      {to_string(leader.place), leader.name, to_string(leader.rating),
                       to_string(leader.matches), to_string(leader.wins)},
                      {.colour = is_own ? palette::gold : palette::paper});
}

}  // namespace

bool draw_leaderboard(Link& link) {
  const Dialog dialog{"Leaderboard", 760, 620};
  if (ImGui::IsWindowAppearing()) {
    proto::admin::Request request;
    request.set_command(proto::admin::Request::LEADERBOARD);
    request.set_count(most_leaders_shown);
    link.command(request);
  }
  const std::optional<Leaders>& leaders = link.bulletin().leaders;
  const Leader* own = leaders && leaders->own ? &*leaders->own : nullptr;
  {
    const ScrollBox list{"List", footer_height};
    if (leaders && leaders->best.empty()) {
      paragraph(
          "Nobody is rated yet. A match counts when people play against each other to its end.",
          small_print);
    } else if (leaders) {
      draw_leader_columns(blank(0, 18), {"", "Name", "Rating", "Matches", "Wins"}, small_print);
      if (own && std::cmp_greater(own->place, leaders->best.size())) draw_leader(*own, true);
      visible_rows(leaders->best.size(), [&](std::size_t row) {
        draw_leader(leaders->best[row], own && own->place == leaders->best[row].place);
      });
    }
  }
  return !button("Back", {.width = 160, .emphasis = Emphasis::primary});
}

}  // namespace fracas::screens
