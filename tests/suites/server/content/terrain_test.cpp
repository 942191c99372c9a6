#include <gmock/gmock.h>

#include "shared/catalogue/catalogue.hpp"
#include "shared/pack/resolve.hpp"
#include "tests/suites/server/content/workshop.hpp"

namespace fracas {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// A line for each row of cells.
std::vector<std::string> picture_of(const SharedPack& pack) {
  const Terrain& terrain = pack->maps.back().terrain;
  std::vector<std::string> rows;
  for_each_cell(terrain.cells(), [&](Cell cell) {
    if (cell.column == terrain.cells().first.column) rows.emplace_back();
    rows.back() += std::string_view{".#=^~"}[index_of(terrain.at(cell))];
  });
  return rows;
}

std::string bottom_row(std::string_view attributes, std::string_view cells = "1,1,0,0") {
  return fmt::format(
      "<layer {} width='4' height='3'><data encoding='csv'>0,0,0,0,0,0,0,0,{}</data></layer>",
      attributes, cells);
}

std::string tileset_with_shape(std::string_view objects) {
  return fmt::format(
      "<tileset firstgid='1' name='t' tilewidth='16' tileheight='16'><image source='tiles.png'/>"
      "<tile id='0'><objectgroup>{}</objectgroup></tile></tileset>",
      objects);
}

std::string map_of(std::string_view layers, std::string_view tileset = plain_tileset) {
  return tmx_with(fmt::format("{}{}{}", tileset, layers, spawn_layer));
}

ChosenPack compiled_with(const Workshop& shop, std::string_view toml,
                         const std::string& foreign_map = "") {
  shop.write("mod/pack.toml", fmt::format("extends = '../base'\n{}", toml));
  PackChoice choice{"./mod", {}, shop.path()};
  if (!foreign_map.empty()) choice.maps = {shop.write("base/foreign.tmx", foreign_map)};
  auto chosen = open_pack(choice);
  if (!chosen) throw std::runtime_error(chosen.error().message);
  return *chosen;
}

// Leaves out those on the workshop's own bare map and aimless rules.
std::vector<std::string> warnings_of(const ChosenPack& chosen, std::string_view about) {
  std::vector<std::string> lines;
  for (const Fault& warning : chosen.warnings) {
    if (describe(warning).find(about) != std::string::npos) lines.push_back(describe(warning));
  }
  return lines;
}

TEST(TiledTerrain, ComesFromLayersGroupsAndRectanglesAlike) {
  const Workshop shop;
  const auto expect_ledge = [&](const std::string& layers) {
    EXPECT_THAT(picture_of(shop.with_map(map_of(layers))), ElementsAre("....", "....", "##.."))
        << layers;
  };
  const auto objects = [](std::string_view attributes, std::string_view list) {
    return fmt::format("<objectgroup {}>{}</objectgroup>", attributes, list);
  };
  expect_ledge(bottom_row("name='Collision'"));
  expect_ledge("<group name='solid'><group name='rocks'>" + bottom_row("name='grass'") +
               "</group></group>");
  expect_ledge(objects("name='solid'",
                       "<object x='0' y='32' width='32' height='16'/><object x='60' y='9'/>"));
  expect_ledge(objects("name='collisions' offsety='2'",
                       "<object type='wall' x='0.4' y='30' width='31' height='16'/>"));
  expect_ledge(objects("", "<object type='solid' x='0' y='32' width='32' height='16'/>"));
  expect_ledge(
      objects("", "<object type='solid' x='32' y='32' width='16' height='32' rotation='90'/>"));
  expect_ledge(objects("name='solid'", "<object gid='1' x='0' y='48' width='32' height='16'/>"));
}

TEST(TiledTerrain, FollowsATilesShapesThroughEachFlipOnAFinerGrid) {
  const Workshop shop;
  const std::string tileset = tileset_with_shape(
      "<object x='0' y='8' width='8' height='8'/><object type='platform' x='8' y='8' width='8' "
      "height='1'/>");
  const std::string cells = fmt::format("1,{},{},{}", 0x8000'0001U, 0x4000'0001U, 0x2000'0001U);
  const SharedPack pack = shop.with_map(map_of(bottom_row("name='ground'", cells), tileset));
  EXPECT_EQ(pack->maps[0].terrain.cell_size(), pixels(8, 8));
  EXPECT_THAT(picture_of(pack),
              ElementsAre("........", "........", "........", "........", "....#=.#", "#==#...="));
  EXPECT_THAT(picture_of(shop.with_map(map_of(bottom_row("name='far' parallaxx='0.5'"), tileset))),
              testing::Each("...."));
}

TEST(TiledTerrain, AnyOtherShapeIsItsBoundingBoxWithOneWarning) {
  const Workshop shop;
  const ChosenPack chosen = compiled_with(
      shop, "",
      map_of("<objectgroup name='solid'><object x='0' y='48'><polygon points='0,0 16,-16 "
             "16,0'/></object>"
             "<object x='48' y='16' width='16' height='32'><ellipse/></object></objectgroup>"));
  EXPECT_THAT(picture_of(chosen.pack), ElementsAre("....", "...#", "#..#"));
  EXPECT_THAT(warnings_of(chosen, "bounding"), ElementsAre(HasSubstr("foreign.tmx:2: ")));

  const SharedPack from_json = shop.with_map(
      R"({"type": "map", "orientation": "orthogonal", "width": 4, "height": 3, "tilewidth": 16, "tileheight": 16,
          "layers": [{"type": "objectgroup", "name": "solid", "objects": [{"class": "spawn", "x": 8, "y": 8},
            {"x": 0, "y": 48, "polygon": [{"x": 0, "y": 0}, {"x": 16, "y": -16}, {"x": 16, "y": 0}]},
            {"x": 48, "y": 16, "width": 16, "height": 32, "ellipse": true}]}]})");
  EXPECT_EQ(picture_of(from_json), picture_of(chosen.pack));
}

TEST(TiledTerrain, OverlappingShapesPastTheLimitAreRefused) {
  std::string objects;
  for (int i = 0; i < 200; ++i) objects += "<object width='16000' height='16000'/>";
  const std::string map = fmt::format(
      "<map orientation='orthogonal' width='1000' height='1000' tilewidth='16' tileheight='16'>"
      "<objectgroup name='platform'>{}</objectgroup>{}</map>",
      objects, spawn_layer);
  EXPECT_THAT(Workshop{}.faults_of_map(map),
              ElementsAre(HasSubstr("terrain covers more than the limit")));
}

TEST(Tiled, LayersAboveTheEntitiesAreInFront) {
  const SharedPack pack = Workshop{}.with_map(tmx_with(fmt::format(
      "{}{}{}{}", plain_tileset, bottom_row("name='a'"), spawn_layer, bottom_row("name='b'"))));
  EXPECT_THAT(pack->message->maps(0).layout().layers(),
              ElementsAre(testing::Property(&proto::Layer::in_front, false),
                          testing::Property(&proto::Layer::in_front, true)));
}

TEST(ForeignMap, LosesWhatThePackCannotPlaceAndGetsSpawnPointsOnItsGround) {
  const Workshop shop;
  const std::string map =
      tmx_with(fmt::format("{}{}<objectgroup><object type='door' x='8' y='8'/><object type='door' "
                           "x='9' y='8'/><object type='coin' x='40' y='8'/>"
                           "<object type='spawn' x='8' y='40'/></objectgroup>",
                           plain_tileset, bottom_row("name='solid'")));
  const ChosenPack chosen = compiled_with(shop, "[kinds.player.walk]\nspeed = 2", map);
  const Map& adapted = chosen.pack->maps.back();
  EXPECT_EQ(adapted.placements.size(), 1);
  ASSERT_THAT(adapted.spawn_points, testing::SizeIs(2));
  for (const Vec at : adapted.spawn_points)
    EXPECT_EQ(((*chosen.pack)[chosen.pack->player_kind].hitbox.bounds() + at).bottom, pixels(32));
  EXPECT_THAT(warnings_of(chosen, "of class"),
              testing::UnorderedElementsAre(HasSubstr(R"(2 objects of class "door" left out)"),
                                            HasSubstr(R"(1 object of class "spawn" left out)"),
                                            HasSubstr("2 spawn points are added")));
  EXPECT_THAT(shop.faults_of_map(map), testing::Contains(HasSubstr("door")));
}

TEST(Warnings, NameTheLayersOfAMapWithoutTerrainAndAGoalThatCannotBeReached) {
  const Workshop shop;
  EXPECT_THAT(warnings_of(compiled_with(shop, "[kinds.player.walk]\nspeed = 2",
                                        map_of(bottom_row("name='Ground'"))),
                          "foreign.tmx:1: the map has no t"),
              ElementsAre(AllOf(HasSubstr("no terrain"), HasSubstr(R"("Ground")"))));
  const auto on_goal = [&](std::string_view toml) {
    return warnings_of(compiled_with(shop, toml), "goal can never");
  };
  EXPECT_THAT(on_goal("rules.score_limit = 5"), ElementsAre(HasSubstr("nothing on it scores")));
  EXPECT_THAT(on_goal("kinds.player.score = 1\nrules.players_fight = true"),
              ElementsAre(HasSubstr("neither")));
  EXPECT_THAT(on_goal("kinds.player.score = 1\n[rules]\nplayers_fight = true\nscore_limit = 5"),
              IsEmpty());
  EXPECT_THAT(on_goal("rules.goal = 'gather'"), ElementsAre(HasSubstr("no item")));
  EXPECT_THAT(on_goal("rules.goal = 'survive'"), ElementsAre(HasSubstr("no level that ends")));
  for (const BuiltInPack& mode : built_in_packs())
    EXPECT_THAT(warnings_of(open_pack({mode.name}).value(), ""), IsEmpty()) << mode.name;
}

TEST(Warnings, NameMusicThatTheGameLacks) {
  const Workshop shop;
  EXPECT_THAT(warnings_of(compiled_with(shop, "music = 'polka'"), "music"),
              ElementsAre(AllOf(HasSubstr("pack.toml:"), HasSubstr("polka"), HasSubstr("calm"))));
}

class TakingAway : public testing::TestWithParam<const char*> {};
INSTANTIATE_TEST_SUITE_P(From, TakingAway,
                         testing::Values("witch", "orchard", "invaders", "trail"));

TEST_P(TakingAway, AnyKindOrSkillLeavesASoundPack) {
  const SharedPack whole = open_pack({GetParam()}).value().pack;
  const ScratchFolder folder;
  const auto without = [&](std::string_view list, const std::string& name) {
    return open_pack({folder.write(
        "pack.toml", fmt::format("extends = '{}'\n{}.'{}' = false", GetParam(), list, name))});
  };
  for (const Kind& kind : whole->kinds) {
    if (kind.role == Role::player) continue;
    const auto lesser = without("kinds", kind.name);
    ASSERT_TRUE(lesser) << lesser.error().message;
    EXPECT_EQ(lesser->pack->kinds.size(), whole->kinds.size() - 1);
  }
  for (const Skill& skill : whole->skills) {
    const auto lesser = without("skills", skill.name);
    ASSERT_TRUE(lesser) << lesser.error().message;
  }
}

TEST(TakingAwayFromArena, AValueGivesItsDefaultAndAnOwnMentionOfWhatIsGoneIsAFault) {
  const ScratchFolder folder;
  const auto open = [&](std::string_view toml) {
    return open_pack({folder.write("pack.toml", fmt::format("extends = 'arena'\n{}", toml))});
  };
  const SharedPack pack = open(
                              "maps.meadow = false\nskills.beam = false\nkinds.bat = "
                              "false\n[rules]\nscore_limit = false\nrespawn_delay = false")
                              .value()
                              .pack;
  EXPECT_EQ(pack->maps[0].score_limit, 0);
  EXPECT_EQ(pack->maps[0].respawn_delay, Ticks{120});
  EXPECT_THAT(open("skills.beam = false\nkinds.player.weapons = ['beam']").error().message,
              AllOf(HasSubstr("pack.toml:3"), HasSubstr("beam")));
}

}  // namespace
}  // namespace fracas
