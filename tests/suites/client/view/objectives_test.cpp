// What the view makes of the hook, zones, props and a script's HUD.
#include <gmock/gmock.h>

#include "client/scene/interpolation.hpp"
#include "client/view/announcements.hpp"
#include "client/view/markers.hpp"
#include "client/view/readouts.hpp"
#include "client/view/rope.hpp"
#include "client/view/soundscape.hpp"
#include "client/view/verdict.hpp"
#include "client/view/wording.hpp"
#include "shared/sim/queries.hpp"
#include "tests/suites/client/view/studio.hpp"

namespace fracas::view {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

constexpr std::string_view tables = R"(
hook = { cooldown = 12, hook = { range = 100 } }
[kinds.flag]
role = "prop"
hitbox = { circle = [4] }
marked = true
[kinds.lift]
role = "platform"
hitbox = { rectangle = [-20, 0, 40, 4] }
shuttle = { by = [0, -60], time = 60 }
[zones]
goal = { marked = true, sound = "hit.wav" }
[hud]
laps = { label = "Laps" }
started = { label = "Time", of = "player", style = "stopwatch" }
ends = { label = "Ends", of = "team", style = "countdown" }
[banners]
took = { text = "{player} of {team}: {amount} in {time}", minor = true, sound = "win.wav" }
yours = { text = "Yours", personal = true }
)";

class Objectives : public testing::Test {
 protected:
  Objectives() { studio.scene.own->skills |= skill_bit(studio.skill("hook")); }

  ReadoutId readout(std::string_view name) const {
    return find_named<ReadoutId>(studio.pack->readouts, name).value();
  }
  BannerId banner(std::string_view name) const {
    return find_named<BannerId>(studio.pack->banners, name).value();
  }
  float rope_after(double ticks, Outcomes outcomes = {}) {
    return studio.shoot(std::move(outcomes), ticks).hero->rope.reach;
  }

  Studio studio{{.rules = "goal = 'script'\ntime_limit = '20 s'\nteams = 2\nteam_names = ['Foxes', "
                          "'Hens']\ninvincibility = 60",
                 .motion = "walk = { speed = 4, jumps = 2, jump_speed = 10 }\nhook = 'hook'",
                 .layers = R"(<objectgroup>
                     <object id="7" type="goal" x="900" y="0" width="20" height="40"/>
                     <object id="8" type="solid" x="128" y="0" width="64" height="16"/></objectgroup>)",
                 .tables = std::string{tables},
                 .script = "function on_pick(match, player) end"}};
};

TEST_F(Objectives, TheRopeShootsOutHoldsAndIsReeledIn) {
  EXPECT_EQ(rope_after(1), 0);
  studio.hero().flags = EntityFlags::hooked;
  EXPECT_THAT(rope_after(1), testing::AllOf(testing::Gt(0), testing::Lt(1)));
  EXPECT_EQ(rope_after(20), 1);
  studio.hero().flags = {};
  EXPECT_THAT(rope_after(2), testing::AllOf(testing::Gt(0), testing::Lt(1)));
  EXPECT_EQ(rope_after(10), 0);
}

TEST_F(Objectives, AMissGoesAsFarAsItGotAndComesBack) {
  rope_after(1, {{.type = OutcomeType::use,
                  .actor = studio.party(ann),
                  .skill = studio.skill("hook"),
                  .to = pixels(250, 80)}});
  EXPECT_EQ(rope_after(4), 1);
  EXPECT_EQ(studio.shoot().hero->rope.end.x, 250);
  EXPECT_EQ(rope_after(10), 0);
}

TEST_F(Objectives, TheSightShowsOnlyWhereTheHookWouldCatch) {
  studio.viewer.aims = true;
  EXPECT_FALSE(hold_in_sight(studio.shoot()));
  studio.hero().aim = degrees(270);
  EXPECT_NEAR(hold_in_sight(studio.shoot()).value_or(Point{}).y, 16, 0.1);
}

TEST_F(Objectives, TheHintGivesTheHookTheSecondSkillsButton) {
  std::vector<std::string> hints;
  for (const KeyHint& hint : key_hints(*studio.pack, {.second_skill = "R", .extra_skill = "F"}))
    hints.push_back(hint.key + ' ' + hint.action);
  EXPECT_THAT(hints, ElementsAre("R hook", "F whirlwind"));
}

TEST_F(Objectives, OnlyACounterShowsWhileItsVariableIsZero) {
  studio.scene.readings = {{readout("laps")}, {readout("started")}, {readout("ends"), Team{2}}};
  EXPECT_THAT(dials_of(studio.shoot({}, 0)), ElementsAre(Dial{"Laps", "0"}));
  studio.scene.readings = {
      {readout("started"), {}, 165}, {readout("ends"), Team{2}, 690}, {ReadoutId{77}}};
  EXPECT_THAT(dials_of(studio.shoot({}, 0)),
              ElementsAre(Dial{"Time", "7.25"}, Dial{"Ends", "0:02", Team{2}}));
  EXPECT_EQ(stopwatch_text(4035), "1:07.25");
}

TEST_F(Objectives, TheClockCountsOvertimeUpward) {
  const Headline headline = headline_of(studio.shoot({}, 22 * ticks_per_second));
  EXPECT_EQ(headline.reading, "+0:12");
  EXPECT_EQ(headline.caption, "OVERTIME");
}

TEST_F(Objectives, ABannerFillsItsBlanksOnceAndANameStaysText) {
  studio.standings[1].name = "{amount}";
  const Outcome took{.type = OutcomeType::announce,
                     .actor = studio.party(bob),
                     .amount = 90,
                     .team = Team{2},
                     .banner = banner("took")};
  std::string text;
  for (const Phrase& phrase : sentence_for(studio.shoot(), took)) text += phrase.text;
  EXPECT_EQ(text, "{amount} of Hens: 90 in 1.50");
}

TEST_F(Objectives, APersonalBannerIsOnlyForWhoIsFollowed) {
  const auto shows_for = [&](PlayerId player) {
    return banner_of(studio.shoot(), {.type = OutcomeType::tell,
                                      .actor = studio.party(player),
                                      .banner = banner("yours")}) != nullptr;
  };
  EXPECT_TRUE(shows_for(ann));
  EXPECT_FALSE(shows_for(bob));
}

TEST_F(Objectives, ZonesAndBannersSoundUnlessThePackHasNoSuch) {
  Random random;
  const auto cues = [&](ZoneId zone, BannerId told) {
    return cues_for(
               studio.shoot({{.type = OutcomeType::enter, .actor = studio.party(ann), .zone = zone},
                             {.type = OutcomeType::announce, .banner = told}}),
               random)
        .size();
  };
  EXPECT_EQ(cues(ZoneId{0}, banner("took")), 2);
  EXPECT_EQ(cues(ZoneId{9}, BannerId{9}), 0);
}

TEST_F(Objectives, TheWayIsPointedToAllButWhatOneCarries) {
  studio.scene.objective = ZoneId{9};
  studio.scene.markers = {
      {EntityId{5}, studio.kind("flag"), Team{1}, pixels(700, 9), studio.hero().id}};
  EXPECT_THAT(waypoints_of(studio.shoot()), IsEmpty());
  studio.scene.objective = ZoneId{0};
  studio.scene.markers[0].carrier = EntityId::none;
  std::vector<double> places;
  for (const Waypoint& waypoint : waypoints_of(studio.shoot())) places.push_back(waypoint.at.x);
  EXPECT_THAT(places, ElementsAre(700, 910));
}

TEST_F(Objectives, APropIsWhereItsCarrierIsDrawn) {
  studio.place("flag", {100, 80}).carrier = EntityId{1};
  EXPECT_EQ(studio.shoot().animator.find(EntityId{2})->at.x, 160);
}

TEST_F(Objectives, APropThatIsSentHomeDoesNotSlideThere) {
  const EntityState away = studio.place("flag", {900, 80});
  EntityState later = away;
  later.position = pixels(100, 80);
  EXPECT_EQ(between(away, later, 0.5).position, away.position);
  later.position = pixels(910, 80);
  EXPECT_EQ(between(away, later, 0.5).position, pixels(905, 80));
}

TEST_F(Objectives, ARiderIsDrawnOnThePredictedPlatformAndABystanderStays) {
  studio.place("player", {200, 80});
  const EntityState was = studio.place("lift", {160, 86});
  carry_riders(*studio.pack, was,
               moved_on({.position = was.position, .velocity = pixels(0, -1)}, 12),
               studio.scene.entities);
  EXPECT_EQ(studio.scene.entities[0].position, pixels(160, 68));
  EXPECT_EQ(studio.scene.entities[1].position, pixels(200, 80));
}

TEST_F(Objectives, AShieldShowsItsTimeLeftAndASpawnsGraceDoesNot) {
  studio.hero().flags = EntityFlags::invincible;
  studio.scene.timers.shield = Tick{900};
  const auto effects = effects_left(studio.shoot());
  ASSERT_EQ(effects.size(), 1);
  EXPECT_EQ(effects[0].seconds, 5);
  studio.hero().born_at = Tick{590};
  EXPECT_THAT(effects_left(studio.shoot()), IsEmpty());
}

TEST_F(Objectives, TheVerdictUsesThePacksNameForATeam) {
  studio.scene.match.verdict = Verdict::won;
  studio.scene.match.winning_team = Team{2};
  EXPECT_EQ(verdict_words(*studio.pack, studio.scene.match, {}), "Hens win!");
  EXPECT_EQ(verdict_words(*Studio().pack, studio.scene.match, {}), "Orange team wins!");
}

}  // namespace
}  // namespace fracas::view
