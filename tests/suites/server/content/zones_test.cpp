#include <gmock/gmock.h>

#include "tests/suites/server/content/workshop.hpp"

namespace fracas {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Zones : public testing::Test {
 protected:
  // The objects begin on line 3.
  void put(std::string_view objects) const {
    shop.write("base/field.tmx",
               tmx_with(fmt::format("{}\n<objectgroup>{}</objectgroup>", spawn_layer, objects)));
  }

  const Workshop shop;
};

TEST_F(Zones, AreRectanglesOfTheirClassInAnyLetterCaseWithATeam) {
  put(R"(<object type="Goal" name="west" x="16" y="8" width="20" height="10">)"
      R"(<properties><property name="Team" type="int" value="2"/></properties></object>)");
  const Zone zone = shop.extended("rules.teams = 2\n[zones.goal]")->maps[0].zones.at(0);
  EXPECT_EQ(zone.box, (Box{pixels(16), pixels(8), pixels(36), pixels(18)}));
  EXPECT_EQ(zone.name, "west");
  EXPECT_EQ(zone.team, Team{2});
  EXPECT_EQ(shop.extended("[zones.goal]")->maps[0].zones.at(0).team, Team::none);
}

TEST_F(Zones, TeleportersAndButtonsFindTheZoneOfTheirName) {
  put(R"(<object type="out" name="b" x="0" y="16" width="16" height="16"/>
         <object type="out" name="a" x="16" y="16" width="16" height="16"/>
         <object type="gate" name="b" width="8" height="8"/>
         <object type="gate" name="a" width="8" height="8"/>
         <object type="in" name="a" width="8" height="8"/>)");
  const Zone zone =
      shop.extended(
              "zones = { out = {}, gate.door = true, in = { leads_to = 'out', opens = 'gate' } }")
          ->maps[0]
          .zones.back();
  EXPECT_EQ(zone.leads_to, pixels(24, 24));
  EXPECT_EQ(zone.opens, 2);
}

TEST_F(Zones, EachMistakeIsOneFaultAtItsLine) {
  const char* const portal = "zones = { out = {}, in.leads_to = 'out' }";
  for (
      const auto& [objects, toml, fault] : std::vector<std::array<const char*, 3>>{
          {R"(<object type="goal" x="8" y="8"/>)", "[zones.goal]",
           "field.tmx:3: a zone must be a rectangle"},
          {R"(<object type="gaol" width="8" height="8"/>)", "[zones.goal]",
           R"(the nearest known one is "goal")"},
          {R"(<object type="in" name="a" width="8" height="8"/>)", portal,
           R"(needs a zone of class "out" with the same name, "a")"},
          {R"(<object type="in" width="8" height="8"/><object type="out" width="2" height="2"/>)",
           portal, "has no room"},
          {R"(<object type="coin" x="8" y="8"><properties><property name="team" value="5"/></properties></object>)",
           "", "its team is 5"},
          {"", "zones.in.leads_to = 'in'",
           "pack.toml:2: zones.in.leads_to: \"in\" would send the player on"},
          {"", "zones = { a = {}, b.opens = 'a' }", "is no door"},
          {"", "[zones.coin]", "for a kind"},
          {"", "skills.rope = { cooldown = 1, hook.range = 9 }\nkinds.player.weapons = ['rope']",
           "is a hook"},
          {"", "rules.goal = 'script'", "the pack has no script"},
          {"", "script = 'pack.toml'", "pack.toml:2: script: a script's name must end in .lua"},
          {"", "script = 'rulez.lua'", "pack.toml:2: script: "}}) {
    put(objects);
    EXPECT_THAT(shop.faults_of(toml), ElementsAre(HasSubstr(fault))) << toml;
  }
}

TEST_F(Zones, GoWithTheirClassWhenAnHeirTakesItAway) {
  put(R"(<object type="goal" width="8" height="8"/>)");
  shop.write("mod/rules.lua", "");
  ASSERT_TRUE(shop.extended("script = 'rules.lua'\n[zones.goal]")->script);
  shop.write("heir/pack.toml", "extends = '../mod'\nzones.goal = false\nscript = false");
  EXPECT_THAT(shop.compiled("heir")->maps[0].zones, testing::IsEmpty());
  EXPECT_FALSE(shop.compiled("heir")->script);
}

TEST_F(Zones, GiveWayToAnHeirsKindOfTheirName) {
  shop.write("mod/pack.toml",
             "extends = 'arena'\nkinds.door = { role = 'obstacle', hitbox.circle = 9 }");
  ASSERT_TRUE(find_named<ZoneClassId>(shop.compiled("arena")->zone_classes, "door"));
  EXPECT_FALSE(find_named<ZoneClassId>(shop.compiled("mod")->zone_classes, "door"));
}

TEST(Scripts, TheirFaultsAreThePacksWithFileAndLine) {
  const Workshop shop;
  shop.write("mod/rules.lua", "\nfunction on_tik() end");
  EXPECT_THAT(shop.faults_of("script = 'rules.lua'"),
              ElementsAre(testing::StartsWith("mod/rules.lua:2: unknown handler")));
}

TEST(UnhookableTerrain, IsSolidAndBeatsSolidInEitherOrder) {
  const Workshop shop;
  const SharedPack pack = shop.with_map(tmx_with(fmt::format(
      R"({}<objectgroup><object type="solid" y="32" width="32" height="16"/><object type="Unhookable" x="16" y="32" width="32" height="16"/>)"
      R"(<object type="solid" x="32" y="32" width="32" height="16"/></objectgroup>)",
      spawn_layer)));
  const Terrain& terrain = pack->maps[0].terrain;
  for (std::int32_t column = 0; column < 4; ++column) {
    EXPECT_EQ(terrain.at({column, 2}), Ground::solid);
    EXPECT_EQ(terrain.is_unhookable({column, 2}), column == 1 || column == 2);
  }
}

}  // namespace
}  // namespace fracas
