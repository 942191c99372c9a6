#include "client/view/hud.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "client/view/feed.hpp"
#include "client/view/panels.hpp"
#include "client/view/readouts.hpp"
#include "tests/suites/client/view/studio.hpp"

namespace fracas::view {
namespace {

std::string text_of(const Sentence& sentence) {
  std::string text;
  for (const Phrase& phrase : sentence) text += phrase.text;
  return text;
}

Outcome arrival_of(std::uint32_t number) {
  return {.type = OutcomeType::join,
          .tick = Tick{600},
          .actor = {.player = PlayerId{number}, .name = std::to_string(number)}};
}

TEST(Feed, NamesWhoDefeatedWhatWithWhichSkillAndWhoPickedUpWhat) {
  Studio studio;
  const auto told = [&](const Outcome& outcome) {
    return text_of(sentence_for(studio.shoot(), outcome));
  };
  using enum OutcomeType;
  const Party snail = studio.party("giant-snail");
  const Party player = studio.party(ann);
  EXPECT_EQ(told({defeat, {}, player, snail, studio.skill("whirlwind")}),
            "Ann defeated giant snail with whirlwind");
  EXPECT_EQ(told({defeat, {}, snail, player}), "giant snail defeated Ann");
  EXPECT_EQ(told({collect, {}, player, studio.party("shell")}), "Ann picked up shell");
  EXPECT_EQ(told({.type = defeat, .target = player, .hazard = Hazard::spikes}),
            "Ann fell on spikes");
  EXPECT_EQ(told({leave, Tick{900}, studio.party(bob)}), "Bob left");
  EXPECT_EQ(told({join, Tick{1}, player}), "");
  EXPECT_EQ(told({hit, {}, snail, player}), "");
}

bool is_fed(Studio& studio, const Outcome& outcome) {
  Feed feed;
  feed.update(studio.shoot({outcome}));
  return !feed.lines().empty();
}

TEST(Feed, TellsOfOnesOwnFindsButNotOfFruitOrOfOthers) {
  Studio studio({.tables = "[kinds.cherry]\nrole = 'item'\nhitbox = { circle = [4] }\nheals = 1\n"
                           "[kinds.gun]\nrole = 'item'\nhitbox = { circle = [4] }\n"
                           "grants = 'bolt'\ncollected_on_touch = true\n"});
  const auto tells = [&](PlayerId player, std::string_view item) {
    return is_fed(studio, {OutcomeType::collect, {}, studio.party(player), studio.party(item)});
  };
  EXPECT_TRUE(tells(ann, "gun"));
  EXPECT_TRUE(tells(ann, "shell"));
  EXPECT_FALSE(tells(ann, "apple"));
  EXPECT_FALSE(tells(ann, "cherry"));
  EXPECT_FALSE(tells(bob, "gun"));
  EXPECT_FALSE(tells(bob, "apple"));
}

TEST(Feed, LeavesOutWhatBotsDoAmongThemselves) {
  Studio studio({.rules = "players_fight = true"});
  const PlayerId cog{3};
  const PlayerId rivet{4};
  studio.standings.push_back({cog, "Cog", {}, Controller::bot});
  studio.standings.push_back({rivet, "Rivet", {}, Controller::bot});
  const auto tells = [&](const Party& actor, const Party& target) {
    return is_fed(studio, {OutcomeType::defeat, {}, actor, target});
  };
  EXPECT_TRUE(tells(studio.party(cog), studio.party(ann)));
  EXPECT_TRUE(tells(studio.party(bob), studio.party(cog)));
  EXPECT_FALSE(tells(studio.party(cog), studio.party(rivet)));
  EXPECT_FALSE(tells(studio.party(bob), studio.party("giant-snail")));
  EXPECT_FALSE(is_fed(studio, {OutcomeType::join, Tick{900}, studio.party(cog)}));
}

TEST(Feed, TellsOfAnybodyWhoIsOutForGoodAndOfOnesPreyInAHunt) {
  Studio studio({.rules = "respawn = 'none'"});
  studio.standings[1].controller = Controller::bot;
  const Party snail = studio.party("giant-snail");
  EXPECT_TRUE(is_fed(studio, {OutcomeType::defeat, {}, snail, studio.party(bob)}));
  EXPECT_TRUE(is_fed(studio, {OutcomeType::defeat, {}, studio.party(ann), snail}));
}

TEST(Feed, CountsRepeatsAndForgetsOldNews) {
  Studio studio;
  Feed feed;
  feed.update(studio.shoot(Outcomes(3, arrival_of(7))));
  ASSERT_EQ(feed.lines().size(), 1);
  EXPECT_EQ(feed.lines().front().times, 3);
  feed.update(studio.shoot({}, feed_line_ticks));
  EXPECT_TRUE(feed.lines().empty());
}

TEST(Feed, ACrowdNeverPushesOutOnesOwnNews) {
  Studio studio;
  Feed feed;
  feed.update(studio.shoot({{OutcomeType::defeat, {}, studio.party(ann), studio.party(bob)}}));
  for (std::uint32_t i = 10; i < 300; ++i) feed.update(studio.shoot({arrival_of(i)}));
  ASSERT_EQ(feed.lines().size(), max_feed_lines);
  EXPECT_EQ(text_of(feed.lines().front().sentence), "Ann defeated Bob");
  feed.update(studio.shoot({{OutcomeType::defeat, {}, studio.party(bob), studio.party(ann)}}));
  EXPECT_EQ(text_of(feed.lines().back().sentence), "Bob defeated Ann");
}

TEST(Headline, CountsDownToTheLimitAndStopsAtTheEnd) {
  Studio studio({.rules = "time_limit = '90 s'\nscore_limit = 25"});
  EXPECT_EQ(headline_of(studio.shoot()).reading, "1:20");
  EXPECT_EQ(headline_of(studio.shoot()).caption, "FIRST TO 25");
  EXPECT_FALSE(headline_of(studio.shoot()).urgent);
  EXPECT_TRUE(headline_of(studio.shoot({}, 75 * ticks_per_second)).urgent);
  studio.scene.match.ended_at = Tick{81 * ticks_per_second};
  EXPECT_EQ(headline_of(studio.shoot({}, 600)).reading, "0:09");
}

TEST(Headline, CountsUpWhereThereIsNoLimit) {
  EXPECT_EQ(headline_of(Studio().shoot({}, 55 * ticks_per_second)).reading, "1:05");
}

TEST(Headline, NamesAGoalThatIsTrue) {
  EXPECT_EQ(headline_of(Studio({.rules = "time_limit = '90 s'"}).shoot()).caption,
            "TOP SCORE WINS");

  Studio sides({.rules = "goal = 'script'\nteams = 2\nscript_picks_teams = true\nscore_limit = 9\n"
                         "team_names = ['Survivors', 'Infected']",
                .tables = "[hud]\nvials = { label = 'Vials to go' }\n",
                .script = "function on_tick(match) match:finish() end"});
  sides.standings[0].team = Team{2};
  EXPECT_EQ(headline_of(sides.shoot()).caption, "Infected");
  EXPECT_FALSE(headline_of(sides.shoot()).has_team_scores);
  EXPECT_TRUE(headline_of(Studio({.rules = "teams = 2"}).shoot()).has_team_scores);
}

TEST(Leaders, AreNobodyUntilSomebodyHasScored) {
  Studio studio;
  EXPECT_TRUE(leaders_of(studio.shoot(), 3).empty());
  studio.standings[1].score = 1;
  EXPECT_EQ(leaders_of(studio.shoot(), 3).size(), 2);
}

TEST(Leaders, AreTheBestOfAThousandAndThenOneself) {
  Studio studio;
  for (int i = 3; i <= 1000; ++i) {
    studio.standings.push_back({static_cast<PlayerId>(i), std::to_string(i), {}, {}, i / 2});
  }
  std::vector<std::string> rows;
  for (const Placing& placing : leaders_of(studio.shoot(), 3)) {
    rows.push_back(fmt::format("{}. {}", placing.rank, placing.standing->name));
  }
  EXPECT_THAT(rows, testing::ElementsAre("1. 1000", "2. 998", "2. 999", "999. Ann"));
}

TEST(Slots, ShowWeaponsBeforeTheSecondSkillWithTheirCooldowns) {
  Studio studio;
  studio.viewer.weapon = studio.skill("bolt");
  studio.scene.own->ready_at[index_of(studio.skill("whirlwind"))] = Tick{616};
  const std::vector<SkillSlot> slots = slots_of(studio.shoot());
  ASSERT_EQ(slots.size(), 2);
  EXPECT_TRUE(slots[0].chosen);
  EXPECT_EQ(slots[0].waiting, 0);
  EXPECT_TRUE(slots[1].second);
  EXPECT_EQ(slots[1].waiting, 0.25);
}

TEST(RespawnNotice, ShowsOnlyWhileOneIsDown) {
  Studio studio;
  studio.scene.own->respawn_at = Tick{700};
  EXPECT_EQ(respawn_notice(studio.shoot()), "");
  studio.scene.entities.clear();
  EXPECT_EQ(respawn_notice(studio.shoot()), "Back in 2");

  Studio together({.rules = "respawn = 'none'"});
  together.scene.entities.clear();
  EXPECT_EQ(respawn_notice(together.shoot()), "Your run is over");
}

TEST(KeyHints, LeaveOutKeysThatDoNothingInThePack) {
  const Studio studio({.motion = "fly = { speed = 3 }"});
  std::string keys;
  for (const KeyHint& hint : key_hints(*studio.pack, {"M", "J", "A", "S", "W", "P"}))
    keys += hint.key;
  EXPECT_EQ(keys, "MASP");
}

TEST(HudLayout, StandsBesideANarrowStage) {
  Studio studio;
  FrameContext frame = studio.shoot();
  frame.window = {1280, 720};
  frame.viewport = fitted_viewport({}, {400, 600}, {1280, 720});
  const HudLayout layout = lay_out_hud(frame);
  EXPECT_LT(layout.vitals.x + vitals_width, 400);
  EXPECT_GT(layout.headline.x - headline_width / 2, 880);
  EXPECT_GT(layout.feed.y, layout.headline.y + 52);
}

TEST(Minimap, IsForLargeMapsAndStaysSmall) {
  const Studio small({.columns = 24});
  const Studio large({.columns = 3000});
  EXPECT_FALSE(needs_minimap(*small.pack, small.pack->maps[0]));
  EXPECT_TRUE(needs_minimap(*large.pack, large.pack->maps[0]));
  EXPECT_EQ(chart_of(large.pack->maps[0].terrain).size(), sf::Vector2i(375, 2));
}

// With red and green taken as one, colours differ only in lightness and from blue to yellow.
TEST(Palette, TeamsDifferForThoseWhoConfuseRedAndGreen) {
  const auto seen = [](int team) {
    const sf::Color colour = team_colour(static_cast<Team>(team));
    return Point{0.3 * colour.r + 0.7 * colour.g, static_cast<double>(colour.b)};
  };
  for (int a = 1; a <= static_cast<int>(max_teams); ++a) {
    for (int b = 1; b < a; ++b) EXPECT_GT(length_of(seen(a) - seen(b)), 70) << a << " and " << b;
  }
}

}  // namespace
}  // namespace fracas::view
