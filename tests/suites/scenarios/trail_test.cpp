#include "shared/sim/queries.hpp"
#include "tests/suites/scenarios/played.hpp"

namespace fracas {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::SizeIs;

std::string on_the_path(std::string_view toml) {
  return fmt::format("pack = 'trail'\nmap = 'forest-path'\nbare = true\n{}", toml);
}

TEST(Trail, FirstStepIsImmediateAndThenOneComesEveryEightTicksHeldOrTapped) {
  std::string toml = R"(ticks = 40
    place = [{ kind = "player", name = "Holder", cell = [0, 0] }, { kind = "player", name = "Tapper", cell = [0, 0] }]
    input = [{ tick = 1, player = "Holder", move = [1, 0] })";
  for (int tick = 1; tick <= 40; ++tick) {
    toml += fmt::format(", {{ tick = {}, player = 'Tapper', move = [{}, 0] }}", tick, tick % 2);
  }
  const Played match = Played::text(on_the_path(toml + "]"));
  for (int tick = 0; tick <= 40; ++tick) {
    ASSERT_EQ(match.cell("Holder", tick).column, (tick + 7) / 8) << tick;
    ASSERT_EQ(match.cell("Tapper", tick).column, (tick + 7) / 8) << tick;
  }
}

// The attacker stands in cell (6, 2) of a field with a snail in each cell.
std::vector<Cell> cells_struck(std::string_view skill, int facing) {
  std::string toml = fmt::format(R"(pack = "trail"
    ticks = 100
    input = [{{ tick = 1, player = "Ann", move = [{}, 0] }}, {{ tick = 1, player = "Ann", move = [0, 0] }},
             {{ tick = 100, player = "Ann", attack = "{}" }}]
    place = [{{ kind = "player", name = "Ann", cell = [6, 2] }}, {{ kind = "player", name = "Bo", cell = [6, 2] }},)",
                                 facing, skill);
  for (int index = 0; index < 13 * 6; ++index) {
    toml += fmt::format("{{ kind = 'snail', cell = [{}, {}] }},\n", index / 6, index % 6);
  }
  std::vector<std::string> field(6, ".............");
  field[0][0] = 'S';
  const Played match = Played::text(toml + "]", field);
  EXPECT_THAT(match.ticks(OutcomeType::hit, "Bo"), IsEmpty());
  std::vector<Cell> struck;
  for (const Entity& shell : match.all("shell", 100)) {
    struck.push_back(
        {floor_divide(shell.position.x, pixels(32)), floor_divide(shell.position.y, pixels(32))});
  }
  return struck;
}

TEST(Trail, WhirlwindStrikesItsOwnCellAndTheOneAhead) {
  EXPECT_THAT(cells_struck("whirlwind", 1), testing::UnorderedElementsAre(Cell{6, 2}, Cell{7, 2}));
  EXPECT_THAT(cells_struck("whirlwind", -1), testing::UnorderedElementsAre(Cell{6, 2}, Cell{5, 2}));
}

TEST(Trail, EverySkillStrikesItsColumnsAndRowsMirroredAndSparesPlayers) {
  const Played opening = Played::text(on_the_path("ticks = 0"));
  EXPECT_GT(opening.pack().skills.size(), 1);
  for (const Skill& skill : opening.pack().skills) {
    const auto [ahead, rows] = std::get<Cells>(skill.effect);
    for (const int facing : {-1, 1}) {
      std::vector<Cell> range;
      for (int column = 0; column <= ahead; ++column) {
        for (int row = 0; row < rows; ++row) range.push_back({6 + facing * column, 2 + row});
      }
      EXPECT_THAT(cells_struck(skill.name, facing), testing::UnorderedElementsAreArray(range))
          << skill.name;
    }
  }
}

TEST(Trail, OneCellHoldsManyAndAPickTakesAllOfThatCellOnly) {
  const Played match = Played::text(on_the_path(R"(ticks = 5
    place = [{ kind = "player", name = "Ann", cell = [5, 0] }, { kind = "shell", cell = [4, 0] },
             { kind = "snail", cell = [5, 0] }, { kind = "snail", cell = [5, 0] }, { kind = "snail", cell = [6, 0] }]
    input = [{ tick = 1, player = "Ann", attack = "whirlwind" }, { tick = 3, player = "Ann", pick = true }])"));
  EXPECT_THAT(match.all("shell", 2), SizeIs(4));
  EXPECT_THAT(match.story(OutcomeType::collect), ElementsAre("3 Ann>shell", "3 Ann>shell"));
  EXPECT_THAT(match.all("shell", 5), SizeIs(2));
}

TEST(Trail, OfTwoWhoPickOneDropExactlyOneGetsItAndJoiningFirstIsNoAdvantage) {
  constexpr int rounds = 48;
  std::string toml = R"(ticks = 400
    input = [{ tick = 1, player = "Ann", move = [1, 0] }, { tick = 1, player = "Bo", move = [1, 0] },)";
  std::string places =
      "place = [{ kind = 'player', name = 'Ann', cell = [0, 0] }, { kind = 'player', name = 'Bo', "
      "cell = [0, 0] },";
  for (int round = 1; round <= rounds; ++round) {
    toml += fmt::format(
        "{{ tick = {0}, player = 'Ann', pick = true }}, {{ tick = {0}, player = 'Bo', pick = true "
        "}},\n",
        8 * round - 4);
    places += fmt::format("{{ kind = 'shell', cell = [{}, 0] }},\n", round);
  }
  const Played match = Played::text(on_the_path(toml + "]\n" + places + "]"));
  EXPECT_THAT(match.story(OutcomeType::collect), SizeIs(rounds));
  EXPECT_THAT(match.ticks(OutcomeType::collect, "Ann"), SizeIs(testing::Ge(rounds / 4)));
  EXPECT_THAT(match.ticks(OutcomeType::collect, "Bo"), SizeIs(testing::Ge(rounds / 4)));
}

TEST(Trail, MonstersRoamTheLargerMapsFromCellToCell) {
  const Played match = Played::text("pack = 'trail'\nmap = 'glade'\nticks = 900");
  const Terrain& terrain = match.pack()[match.world(0).match.map].terrain;
  int roamed = 0;
  for (const Entity& early : match.world(300).entities) {
    const Entity* late = find_entity(match.world(900), early.id);
    if (!late || late->position == early.position) continue;
    ++roamed;
    EXPECT_EQ(late->position, terrain.box_of(terrain.cell_at(late->position)).centre());
    EXPECT_TRUE(terrain.has_room_for(hitbox_of(match.pack(), *late).bounds()));
  }
  EXPECT_GT(roamed, 0);
}

}  // namespace
}  // namespace fracas
