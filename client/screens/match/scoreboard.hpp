// The standings as a table, for two players or for thousands.
#pragma once

#include <span>

#include "client/link/link.hpp"
#include "client/screens/gui/widgets.hpp"
#include "client/view/wording.hpp"

namespace fracas::screens {

// The counts that can be other than 0 in this match.
struct ScoreColumns {
  bool rivals = false;
  bool monsters = false;
  bool deaths = false;
};

[[nodiscard]] ScoreColumns columns_for(const Pack& pack, std::span<const Standing> standings);
// Of their defeats.
[[nodiscard]] int monsters_of(const Pack& pack, const Standing& standing);

struct Scores {
  const Pack& pack;
  const Match& match;
  std::span<const Standing> standings;  // best first
  PlayerId own = PlayerId::none;
  bool timed = are_timed(standings);  // best times take the place of scores
  ScoreColumns columns = columns_for(pack, standings);
};

[[nodiscard]] Scores scores_of(const Link& link);

// The mode and the map, such as "Arena · The Pit".
[[nodiscard]] std::string course_title(const Pack& pack, MapId map);
[[nodiscard]] std::string map_title(const Pack& pack, MapId map);

void draw_headings(Rect row, const Scores& scores);
void draw_standing(Rect row, const Scores& scores, const Standing& standing);
// Column headings, and about `most_rows` rows, team by team. One's own is always among them.
void draw_leaders(const Scores& scores, std::size_t most_rows);
// What the scores key shows while it is held.
void draw_scoreboard(const Scores& scores, std::size_t spectators);

}  // namespace fracas::screens
