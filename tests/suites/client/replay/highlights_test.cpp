#include "client/replay/highlights.hpp"

#include <gmock/gmock.h>

#include "tests/support/logs/matches.hpp"

namespace fracas {
namespace {

using testing::ElementsAre;

constexpr int monster = 0;

// Players go by their numbers, and the first two are a team.
class Highlights : public testing::Test {
 protected:
  logfile::OutcomeRow::Party party(int number) {
    const auto bat = std::ranges::find(pack->kinds, "bat", &Kind::name);
    if (number == monster) return {.kind = static_cast<KindId>(bat - pack->kinds.begin())};
    return {.kind = pack->player_kind,
            .player = static_cast<PlayerId>(number),
            .name = texts.intern(fmt::format("P{}", number))};
  }

  void defeat(int tick, int victor, int fallen) {
    script[tick].push_back(
        {.type = OutcomeType::defeat, .actor = party(victor), .target = party(fallen)});
  }

  void end(int tick, int winner, Team team = Team::none) {
    script[tick].push_back(
        {.type = OutcomeType::end, .actor = party(winner), .team = team, .verdict = Verdict::won});
  }

  std::vector<Highlight> found() const {
    HighlightFinder finder{*pack};
    logfile::Entry entry{.texts = texts};
    entry.view.scores = {{.id = PlayerId{1}, .team = Team{1}},
                         {.id = PlayerId{2}, .team = Team{1}},
                         {.id = PlayerId{3}, .team = Team{2}}};
    for (const auto& [tick, reports] : script) {
      entry.tick = {tick};
      entry.reports = reports;
      finder.take(entry);
    }
    return std::move(finder).finish();
  }

  std::vector<std::string> told() const {
    std::vector<std::string> lines;
    for (const Highlight& each : found()) {
      lines.push_back(
          fmt::format("{}-{} {}", each.ticks.first.number, each.ticks.last.number, describe(each)));
    }
    return lines;
  }

  SharedPack pack = tiny_pack();
  logfile::Texts texts;
  std::map<int, std::vector<logfile::OutcomeRow>> script;
};

TEST_F(Highlights, AStreakIsDefeatsWithinFiveSecondsOfEachOther) {
  defeat(100, 1, 2);
  defeat(400, 1, 3);
  defeat(410, 1, monster);
  defeat(711, 1, 2);
  EXPECT_THAT(told(), ElementsAre("100-410 P1 defeats 2 rivals and 1 monster"));
}

TEST_F(Highlights, AFallEndsAStreakButNotTheBlowsOfItsOwnTick) {
  defeat(100, 1, 2);
  defeat(110, monster, 1);
  defeat(120, 1, 3);
  defeat(130, 2, 1);
  defeat(130, 1, 2);
  EXPECT_THAT(told(), ElementsAre("120-130 P1 defeats 2 rivals"));
}

TEST_F(Highlights, NeitherMonstersNorFallsByOnesOwnHandMakeAStreak) {
  for (int tick = 1; tick < 5; ++tick) defeat(tick, monster, 2);
  defeat(10, 1, 2);
  defeat(11, 1, 1);
  EXPECT_THAT(told(), ElementsAre());
}

TEST_F(Highlights, AnEndlessRunOfMonstersIsCutIntoStreaks) {
  for (int second = 0; second < 20; ++second) defeat(60 * second, 1, monster);
  EXPECT_THAT(told(),
              ElementsAre("0-720 P1 defeats 13 monsters", "780-1140 P1 defeats 7 monsters"));
}

TEST_F(Highlights, TheWinningBlowIsTheWinnersAndTakesInItsStreak) {
  defeat(100, 2, 3);
  defeat(200, 1, monster);
  defeat(200, 2, 3);
  end(200, 2);
  EXPECT_THAT(told(), ElementsAre("100-200 P2 lands the winning blow"));
}

TEST_F(Highlights, ATeamsWinningBlowIsThatOfAMember) {
  defeat(200, 1, monster);
  defeat(200, 3, 2);
  end(200, monster, Team{2});
  EXPECT_THAT(told(), ElementsAre("200-200 P3 lands the winning blow"));
}

TEST_F(Highlights, AMatchThatTheClockEndsHasAFinish) {
  defeat(199, 1, 2);
  end(200, 1);
  EXPECT_THAT(told(), ElementsAre("200-200 The finish"));
  EXPECT_EQ(clip_of(found().at(0), {{10}, {200}}), (TickRange{{10}, {200}}));
  EXPECT_EQ(clip_of(found().at(0), {{-900}, {900}}), (TickRange{{-40}, {320}}));
}

TEST_F(Highlights, TheBestIsOnesOwnIfOneHasAny) {
  for (const int tick : {10, 20}) defeat(tick, 1, 4);
  for (const int tick : {30, 40, 50}) defeat(tick, 2, 4);
  end(900, 3);
  const std::vector<Highlight> all = found();
  EXPECT_EQ(best_of(all)->name, "P2");
  EXPECT_EQ(best_of(all, PlayerId{1})->name, "P1");
  EXPECT_EQ(best_of(all, PlayerId{3})->name, "P2");
  EXPECT_EQ(best_of({}), nullptr);
}

}  // namespace
}  // namespace fracas
