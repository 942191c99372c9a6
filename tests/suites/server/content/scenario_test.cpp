#include "server/scenario/scenario.hpp"

#include "tests/suites/server/content/workshop.hpp"

namespace fracas {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

Result<Scenario> scenario_of(const Workshop& shop, std::string_view toml) {
  return read_scenario(shop.write(
      "a.toml",
      fmt::format(
          "pack = 'base'\nticks = 9\n[[place]]\nkind = 'player'\nname = 'Ann'\ncell = [1, 2]\n{}",
          toml)));
}

TEST(Scenario, MoveAndJumpAreEachHeldWhileTheOtherChangesInOrderOfTick) {
  const auto scenario = scenario_of(Workshop(), R"([[input]]
    tick = 2
    player = "Ann"
    jump = true
    [[input]]
    tick = 1
    player = "Ann"
    move = [-1, 0]
    pick = true)");
  ASSERT_TRUE(scenario) << scenario.error().message;
  const PlayerId ann{1};
  EXPECT_EQ(scenario->setup.placements.at(0).at, pixels(24, 40));
  EXPECT_EQ(scenario->setup.judging, Switch::off);
  EXPECT_THAT(*next_events(*scenario, World{}),
              ElementsAre(Event{ann, Move{{-1, 0}}}, Event{ann, Pick{}}));
  EXPECT_THAT(*next_events(*scenario, World{.tick = {1}}),
              ElementsAre(Event{ann, Move{{-1, 0}, true}}));
}

TEST(Scenario, RemovingWhatIsNotThereFailsWithItsLine) {
  const auto scenario = scenario_of(Workshop(), "[[remove]]\ntick = 1\nname = 'Bo'");
  ASSERT_TRUE(scenario) << scenario.error().message;
  const World world = start_match(*scenario->pack, scenario->setup).world;
  EXPECT_THAT(next_events(*scenario, world).error().message,
              HasSubstr(R"(a.toml:9: nothing is named "Bo" at tick 1)"));
}

TEST(Scenario, EachMistakeNamesItsLineAndCause) {
  const std::string input = "[[input]]\ntick = 1\nplayer = 'Ann'\n";
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"[[inputs]]", R"(:7: unknown key "inputs"; the nearest known one is "input")"},
      {"[input]", ":7: input must be a list of tables"},
      {"at = [1, 1]", ":3: a place needs either at or cell"},
      {"[[place]]\nkind = 'con'\nat = [1, 1]", R"(:8: unknown kind "con")"},
      {"[[place]]\nkind = 'coin'\nat = [1, inf]", ":9: at must be a list of two numbers"},
      {"[[place]]\nkind = 'coin'\ncell = [4, 0]", ":9: the map's cells run from [0, 0] to [3, 2]"},
      {"[[place]]\nkind = 'player'\nname = 'Ann'\ncell = [0, 0]",
       R"(:9: there is a player "Ann" already)"},
      {input, ":7: an input needs move, jump, attack or pick"},
      {input + "move = [2, 0]", ":10: move must be a list of two whole numbers from -1 to 1"},
      {input + "move = [0.5, 0]", ":10: move must be"},
      {input + "move = [-1e300, nan]", ":10: move must be"},
      {input + "move = [0, 0, 0]", ":10: move must be"},
      {input + "jump = 1", ":10: jump must be true or false"},
      {input + "attack = 'bolt'", R"(:10: unknown skill "bolt")"},
      {input + "aim = 5\npick = true", ":10: aim goes with attack"},
      {"[[input]]\ntick = 0\nplayer = 'Ann'\npick = true",
       ":8: tick must be a whole number from 1"},
      {"[[input]]\ntick = 1\nplayer = 'ann'\npick = true",
       R"(:9: unknown player "ann"; the nearest known one is "Ann")"},
      {"[[remove]]\nname = 'Ann'", ":7: the key tick is missing"},
      {input + "pick = true\nbot = true", ":11: bot goes with join or take_over"},
      {"[[input]]\ntick = 1\nplayer = -1\npick = true", ":9: player must be a name in quotes, or"},
      {"[[input]]\ntick = 1\nend = 'won'", R"(:9: end must be one of "decided")"},
      {"[[expect]]\nhp = 1", ":7: an expectation needs the type of an event, or the name"},
      {"[[expect]]\nname = 'Ann'\nhp = 1", ":7: the key tick is missing"},
      {"[[expect]]\nname = 'Ann'\ntick = 10",
       ":9: there is no tick 10: the scenario has ticks 0 to 9"},
      {"[[expect]]\nname = 'Ann'\ntick = 1\nhp = '1'", ":10: hp must be a whole number"},
      {"[[expect]]\nname = 'Ann'\ntick = 1\ndamage = 1", R"(:10: unknown key "damage")"},
      {"[[expect]]\ntype = 'hits'\ncount = 0",
       R"(:8: unknown type "hits"; the nearest known one is "hit")"},
      {"[[expect]]\ntype = 'hit'\ntarget_kind = 'con'", R"(:9: unknown target_kind "con")"},
      {"[world]", ":3: place can't go with [world]"}};
  const Workshop shop;
  for (const auto& [toml, cause] : mistakes) {
    const auto scenario = scenario_of(shop, toml);
    ASSERT_FALSE(scenario) << toml;
    EXPECT_THAT(scenario.error().message,
                AllOf(HasSubstr("a.toml" + cause), testing::Not(HasSubstr("\n"))));
  }
}

}  // namespace
}  // namespace fracas
