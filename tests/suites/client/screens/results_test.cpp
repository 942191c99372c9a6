// The podium, the table's rows, and what the player is told of their own match.
#include <gmock/gmock.h>

#include "client/replay/finale_playback.hpp"
#include "client/screens/match/own_match.hpp"
#include "client/screens/match/scoreboard.hpp"
#include "client/screens/match/standings.hpp"
#include "client/screens/store/profile.hpp"
#include "tests/support/logs/matches.hpp"

namespace fracas::screens {
namespace {

using testing::ElementsAre;

// Players 1, 2 and so on, best first, and in turn on each team.
std::vector<Standing> standings_with(const std::vector<int>& scores, int teams = 0) {
  std::vector<Standing> standings;
  for (int number = 1; const int score : scores) {
    standings.push_back({.player = static_cast<PlayerId>(number),
                         .name = std::to_string(number),
                         .team = Team{teams > 0 ? (number - 1) % teams + 1 : 0},
                         .score = score});
    ++number;
  }
  return standings;
}

// Each as "name@place", with a star for a winner.
std::vector<std::string> steps_of(const Match& match, const std::vector<Standing>& standings) {
  std::vector<std::string> steps;
  for (const auto& [standing, place, has_won] : podium_of(match, standings))
    steps.push_back(fmt::format("{}@{}{}", standing->name, place, has_won ? "*" : ""));
  return steps;
}

TEST(Podium, HasTheWinnerOnTopWhateverTheScores) {
  Match match;
  match.verdict = Verdict::won;
  match.winner = PlayerId{4};
  EXPECT_THAT(steps_of(match, standings_with({9, 9, 5, 1})), ElementsAre("4@1*", "1@2", "2@2"));
  const auto tied = standings_with({9, 5, 5, 5});
  EXPECT_THAT(steps_of(match, tied), ElementsAre("4@1*", "1@2", "2@3"));
  for (const auto& [row, place] : {std::pair{0U, 2}, {1U, 3}, {2U, 3}, {3U, 1}})
    EXPECT_EQ(placing(match, tied, tied[row]), place) << row;
  match.winner = PlayerId::none;
  match.winning_team = Team{2};
  EXPECT_THAT(steps_of(match, standings_with({9, 8, 5, 1}, 2)), ElementsAre("2@1*", "4@2*"));
  match.winning_team = Team::none;
  match.verdict = Verdict::drawn;
  EXPECT_THAT(steps_of(match, standings_with({9, 9, 5, 1})), ElementsAre("1@1", "2@1", "3@3"));
  EXPECT_THAT(steps_of(match, {}), ElementsAre());
}

TEST(Scoreboard, KeepsTeamsApartWithTheLeadingOneFirstAndTheOwnLineInSight) {
  const auto standings = standings_with({8, 7, 6, 5, 4, 3, 2, 1}, 2);
  const auto rows_for = [&](int teams) {
    Match match;
    match.team_scores = {1, 2};
    std::vector<std::string> rows;
    for (const Section& section : sections_of(match, teams, standings, PlayerId{7}, 4)) {
      rows.emplace_back();
      for (const Standing* standing : section.rows) rows.back() += standing->name;
    }
    return rows;
  };
  EXPECT_THAT(rows_for(2), ElementsAre("24", "17"));
  EXPECT_THAT(rows_for(0), ElementsAre("1237"));
}

TEST(Scoreboard, CountsMonstersApartFromRivals) {
  Pack pack;
  std::vector<Standing> standings{{.defeats = 5, .monsters = 2}};
  EXPECT_EQ(monsters_of(pack, standings[0]), 5);
  EXPECT_FALSE(columns_for(pack, standings).rivals);
  pack.rules.players_fight = true;
  EXPECT_EQ(monsters_of(pack, standings[0]), 2);
  EXPECT_TRUE(columns_for(pack, standings).monsters);
  standings[0].monsters = 0;
  EXPECT_FALSE(columns_for(pack, standings).monsters);
}

class OwnMatchTest : public testing::Test {
 protected:
  void show(int tick, bool is_alive, const std::vector<std::pair<int, int>>& defeats = {}) {
    Scene scene{.tick = static_cast<double>(tick)};
    scene.own.emplace().id = PlayerId{1};
    scene.own->character = EntityId{1};
    if (is_alive) scene.entities.emplace_back().id = EntityId{1};
    const auto party = [&](int player) {
      return Party{static_cast<EntityId>(player), pack->player_kind, static_cast<PlayerId>(player)};
    };
    for (const auto& [by, fallen] : defeats)
      scene.outcomes.push_back({OutcomeType::defeat, Tick{tick}, party(by), party(fallen)});
    match.follow(scene, Team::none);
  }

  SharedPack pack = tiny_pack();
  OwnMatch match{*pack};
};

TEST_F(OwnMatchTest, TheBestMomentIsTheLongestStreakAndElseTheLongestLife) {
  EXPECT_FALSE(match.summary());
  show(0, true);
  show(600, true, {{1, 2}, {3, 4}, {3, 5}, {3, 6}, {3, 7}});
  show(660, false, {{3, 1}});
  show(720, true);
  EXPECT_EQ(match.summary().value().best_moment, "Lasted 0:10");

  for (const int tick : {800, 900, 1000, 2000, 2100}) show(tick, true, {{1, 2}});
  const OwnMatch::Summary summary = match.summary().value();
  EXPECT_EQ(summary.best_moment, "3 defeats in a row");
  EXPECT_EQ(summary.longest_streak, 3);
  EXPECT_EQ(summary.played, Ticks{2100});
}

TEST(FinalePlayback, ShowsTheFinalBlowSlowlyAndThenBeginsAgain) {
  RandomMatch match{tiny_pack(), 6};
  FinaleRecorder recorder;
  std::optional<Outcome> blow;
  while (!blow && match.world().tick < Tick{6000}) {
    const World before = match.world();
    match.step();
    recorder.record(before, match.events());
    for (const Outcome& outcome : match.outcomes()) {
      if (outcome.type == OutcomeType::defeat && outcome.actor.player != PlayerId::none &&
          outcome.tick > Tick{200})
        blow = outcome;
    }
  }
  FinalePlayback playback{match.pack(), must(read_finale(recorder.finish(), *match.pack()))};
  EXPECT_TRUE(playback.has_blow());
  EXPECT_EQ(playback.protagonist(), blow.value().actor.player);

  const double first = playback.scene().tick;
  int times_shown = 0;
  for (double before = first; !playback.advance(std::chrono::milliseconds{50});) {
    const double passed = playback.scene().tick - std::exchange(before, playback.scene().tick);
    if (std::ranges::count(playback.scene().outcomes, *blow) == 0) continue;
    ++times_shown;
    EXPECT_LT(passed, 1.5);
  }
  EXPECT_EQ(times_shown, 1);
  EXPECT_EQ(playback.scene().tick, first);
}

TEST(Statistics, AddUpByModeAndComeBackFromTheFile) {
  const ScratchFolder folder;
  Profile profile;
  note_totals(profile, "arena", {.matches = 1, .wins = 1, .seconds = INT_MAX, .longest_streak = 4});
  ASSERT_TRUE(save(profile, folder / "memory.toml"));
  note_totals(profile, "arena", {.matches = 1, .seconds = 9, .hits = 7, .longest_streak = 2});
  note_totals(profile, "a \"mode\"", {.matches = 1});
  ASSERT_TRUE(save(profile, folder / "memory.toml"));

  Profile read;
  ASSERT_TRUE(read_into(read, folder / "memory.toml"));
  EXPECT_THAT(totals_in(read), ElementsAre(testing::Pair("a \"mode\"", Totals{.matches = 1}),
                                           testing::Pair("arena", Totals{.matches = 2,
                                                                         .wins = 1,
                                                                         .seconds = INT_MAX,
                                                                         .hits = 7,
                                                                         .longest_streak = 4})));
}

}  // namespace
}  // namespace fracas::screens
