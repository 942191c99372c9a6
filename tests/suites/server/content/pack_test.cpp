#include "shared/catalogue/catalogue.hpp"
#include "shared/platform/files.hpp"
#include "tests/suites/server/content/workshop.hpp"

namespace fracas {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;
using testing::StartsWith;

TEST(PackToml, QuantitiesArriveExactlyInEachUnit) {
  const SharedPack pack = Workshop().extended(R"(
    rules = { time_limit = "2 min", goal = "Last-Alive", respawn_delay = "500ms" }
    kinds.player.walk = { speed = "200 px/s", gravity = 0.2, coyote_time = 6 }
    kinds.dart = { role = "PROJECTILE", hitbox = { circle = [1.5, 0.01, -2] }, colour = "#10203F" }
    skills.throw = { cooldown = "1 s", shot = { projectile = "dart", speed = 3, offset = [50, 31], direction = 22.5 } })");
  EXPECT_EQ(pack->rules.time_limit, Ticks{7200});
  EXPECT_EQ(pack->rules.goal, Goal::last_alive);
  EXPECT_EQ(pack->maps[0].respawn_delay, Ticks{30});
  const Walk walk = std::get<Walk>(pack->kinds[0].motion);
  EXPECT_EQ(walk.speed * ticks_per_second, pixels(200));
  EXPECT_EQ(walk.gravity * 5, pixels(1));
  EXPECT_EQ(pack->kinds[2].hitbox.core.centre(), (Vec{Fixed{6}, pixels(-2)}));
  EXPECT_EQ(pack->message->kinds(2).colour(), 0x10203fffU);
  const Shot shot = std::get<Shot>(pack->skills[0].effect);
  EXPECT_EQ(shot.projectile, KindId{2});
  EXPECT_EQ(shot.offset, pixels(50, 31));
  EXPECT_EQ(shot.direction, Angle{225});
}

TEST(PackToml, PresetsFillWhatIsLeftOutAndTablesKeepTheirWrittenOrder) {
  const SharedPack pack = Workshop().compiled("base");
  EXPECT_EQ(pack->rules.invincibility, Ticks{60});
  EXPECT_EQ(pack->rules.time_limit, longest_match);
  EXPECT_EQ(pack->kinds[0].name, "player");
  EXPECT_EQ(pack->kinds[1].hp, 1);
  EXPECT_EQ(pack->message->title(), "base");
  EXPECT_THAT(pack->rotation, ElementsAre(MapId{0}));
}

TEST(PackToml, ExtendingMergesTablesAndReplacesListsAndChoices) {
  const Workshop shop;
  shop.extended(
      "kinds.player.walk.speed = 5\nkinds.player.drops = [{ kind = 'coin', chance = 0.5 }, { kind "
      "= 'coin' }]");
  shop.write("top/pack.toml",
             "extends = '../mod'\nkinds.player.drops = [{ kind = 'coin' "
             "}]\nkinds.coin.hitbox.rectangle = [0, 0, 1, 1]");
  const SharedPack pack = shop.compiled("top");
  EXPECT_EQ(std::get<Walk>(pack->kinds[0].motion).speed, pixels(5));
  EXPECT_EQ(std::get<Walk>(pack->kinds[0].motion).jumps, 1);
  ASSERT_THAT(pack->kinds[0].drops, SizeIs(1));
  EXPECT_EQ(pack->kinds[0].drops[0].per_thousand, 1000);
  EXPECT_EQ(pack->kinds[1].hitbox.radius, Fixed{});
  EXPECT_TRUE(
      std::holds_alternative<Fly>(shop.extended("kinds.player.fly.speed = 1")->kinds[0].motion));
}

TEST(PackToml, AnExtendingPacksRulesBeatTheMapsThatItInherits) {
  const Workshop shop;
  shop.extended("maps.field = { score_limit = 5000, respawn_delay = 7 }");
  shop.write("top/pack.toml", "extends = '../mod'\nrules.score_limit = 5");
  EXPECT_EQ(shop.compiled("top")->maps[0].score_limit, 5);
  EXPECT_EQ(shop.compiled("top")->maps[0].respawn_delay, Ticks{7});
  shop.write("top/pack.toml",
             "extends = '../mod'\nmaps.field.score_limit = 9\nrules.score_limit = 5");
  EXPECT_EQ(shop.compiled("top")->maps[0].score_limit, 9);
}

TEST(PackToml, FalseTakesATableAwayWithItsImages) {
  const SharedPack pack = Workshop().extended("kinds.coin = false\nkinds.player.walk = false");
  ASSERT_THAT(pack->kinds, SizeIs(1));
  EXPECT_TRUE(std::holds_alternative<Still>(pack->kinds[0].motion));
  EXPECT_EQ(pack->message->images_size(), 0);
}

TEST(PackToml, AllFaultsComeAtOnceEachWithItsFileAndLine) {
  const Workshop shop;
  shop.write("mod/walled.tmx",
             tmx_with(fmt::format("<layer name='Solid' visible='0' width='4' "
                                  "height='3'><data>1,0,0,0,0,0,0,0,0,0,0,0</data></layer>\n{}",
                                  spawn_layer)));
  shop.write("mod/void.tmx",
             tmx_with("<objectgroup>\n<object type='spwan' x='8' y='8'/></objectgroup>"));
  EXPECT_THAT(
      shop.faults_of(R"([kinds.player]
    hitpoints = 3
    hp = 0
    drops = [{ kind = "con" }]
    sprite = { image = "Hero.png" }
    [maps]
    walled = { file = "walled.tmx" }
    void = { file = "void.tmx" })"),
      ElementsAre(
          StartsWith(
              R"(mod/pack.toml:3: kinds.player: unknown key "hitpoints"; the choices are role, hitbox, hp,)"),
          "mod/pack.toml:4: kinds.player.hp: 0 is out of range; it must be from 1 to 1000000",
          R"(mod/pack.toml:5: kinds.player.drops[0].kind: unknown kind "con"; the nearest known one is "coin")",
          StartsWith("mod/pack.toml:6: kinds.player.sprite.image: can't read mod/Hero.png"),
          StartsWith("mod/void.tmx:1: the map has no spawn point"),
          R"(mod/void.tmx:3: unknown kind "spwan"; the nearest known one is "spawn")",
          "mod/walled.tmx:3: the spawn point at (8, 8) is in a wall"));
}

TEST(PackToml, EachMistakeIsOneFaultThatNamesItsCause) {
  const Workshop shop;
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"kinds.player.HP = 2", R"(the nearest known one is "hp")"},
      {"kinds.player.hp = '3'", R"(it must be a number, not the text "3")"},
      {"kinds.player.hp = 2.5", "2.5 is not a whole number"},
      {"kinds.player.hp = 4294967297", "out of range"},
      {"kinds.player.hp = true", "it must be a number, not true"},
      {"kinds.player.walk.speed = nan", "out of range"},
      {"kinds.player.walk.speed = 7158279", "from 0 to 512 px/tick"},
      {"kinds.player.walk.speed = '3 s'", "px/tick, px/s"},
      {"kinds.player.walk.speed = 0.0001", "too small"},
      {"kinds.player.walk.drops_through = 1", "it must be true or false"},
      {"kinds.player.lifetime = '20 ms'", "1.2 ticks"},
      {"kinds.player.lifetime = '1,5 s'", "ticks, ms, s, min, h"},
      {"kinds.player.mind = 'chace'", R"(the nearest known one is "chase")"},
      {"kinds.player.colour = 'red'", "#rrggbb"},
      {"kinds.player.weapons = 'bolt'", "it must be a list, not the text"},
      {"kinds.player.weapons = ['bolt']", R"(unknown skill "bolt")"},
      {"kinds.player.drift.speed = 1", "a player can't drift"},
      {"kinds.player.drops = [{ kind = 'player' }]", "must be item, and it is player"},
      {"kinds.player.hitbox.rectangle = [1, 2, 3]", "[x, y, width, height]"},
      {"kinds.coin = { fly = { speed = 1 }, step = { interval = 1 } }",
       "fly or step, but not both"},
      {"kinds.coin.role = 'player'", "and no other"},
      {"kinds.coin.sprite.idle = [0, 4]", "there is no frame 4"},
      {"kinds.coin.sprite = { columns = 5, image = '../base/tiles.png' }", "don't divide"},
      {"kinds.coin.name = 'gem'", R"(unknown key "name")"},
      {"kinds.gem = { hitbox = { circle = 1 } }", "kinds.gem.role: this key is missing"},
      {"kinds.gem = { role = 'item', hitbox = {} }", "a rectangle or a circle"},
      {"kinds.gem = { role = 'platform', hitbox = { circle = 1 }, walk = {} }",
       "can't have any motion but shuttle"},
      {"skills.shout = { cooldown = 1 }", "one of shot, area, beam, cells and hook"},
      {"levels.a.waves = [{ start = 5 }, { start = 5 }]", "must start after"},
      {"maps.other = { title = 'Other' }", "maps.other.file: this key is missing"},
      {"rotation = ['feild']", R"(the nearest known one is "field")"},
      {"rules.teams = 1", "from 2 to 4"},
      {"name = '../escape'", "can't start with a dot"},
      {R"(title = "two\nlines")", R"(two\u000alines)"},
      {"images = []", R"(unknown key "images")"},
      {"title = unquoted", "Error while parsing"}};
  for (const auto& [toml, cause] : mistakes) {
    EXPECT_THAT(shop.faults_of(toml),
                ElementsAre(AllOf(StartsWith("mod/pack.toml:2: "), HasSubstr(cause))))
        << toml;
  }
}

TEST(PackToml, RefusesMoreSkillsThanAPlayerCanHold) {
  std::string toml;
  for (std::size_t i = 0; i < max_skills; ++i)
    toml += fmt::format("skills.s{} = {{ cooldown = 1, cells = [0, 1] }}\n", i);
  const Workshop shop;
  EXPECT_THAT(shop.faults_of(toml), IsEmpty());
  EXPECT_THAT(shop.faults_of(toml + "skills.more = { cooldown = 1, cells = [0, 1] }"),
              ElementsAre(HasSubstr("the limit is 32")));
}

TEST(PackToml, StopsAfterTwoHundredFaults) {
  std::string toml;
  for (int i = 0; i < 20'000; ++i) toml += fmt::format("key{} = 1\n", i);
  EXPECT_THAT(Workshop().faults_of(toml),
              AllOf(SizeIs(201), testing::Contains("stopped after 200 faults")));
}

TEST(PackToml, SameBytesComeOfBomCrlfAndAnotherFolderWithSpacesAndChinese) {
  const Workshop shop;
  for (const char* name : {"pack.toml", "field.tmx"}) {
    const std::string clean = *read_file(shop / "base" / name, 1000);
    std::string saved = "\xef\xbb\xbf";
    for (const char letter : clean) saved += letter == '\n' ? "\r\n" : std::string{letter};
    shop.write(std::filesystem::path("我的 模式") / name, saved);
  }
  shop.write("我的 模式/tiles.png", png_of(64, 32));
  EXPECT_EQ(shop.compiled("我的 模式/")->digest, shop.compiled("base/pack.toml")->digest);
}

TEST(FindingPacks, NamesWhatIsNotThere) {
  const Workshop shop;
  EXPECT_THAT(shop.faults("arean"),
              ElementsAre(R"(unknown pack "arean"; the nearest known one is "arena")"));
  EXPECT_THAT(shop.faults("./arena"), ElementsAre("there is no pack folder arena"));
  EXPECT_THAT(shop.faults("."), ElementsAre(StartsWith("can't read pack.toml")));
  EXPECT_THAT(shop.faults("base", {"feld"}),
              ElementsAre(HasSubstr(R"(the nearest known one is "field")")));
  shop.write("loop/pack.toml", "extends = '.'");
  EXPECT_THAT(shop.faults("loop"),
              ElementsAre(AllOf(StartsWith("loop/pack.toml:1: "), HasSubstr("circle"))));
}

TEST(FindingPacks, MapFromAFileJoinsThePackAndPlaysLikeItsFirst) {
  const Workshop shop;
  shop.extended("levels.calm.waves = [{}]\nmaps.field.level = 'calm'");
  shop.write("project/maps/field.tmx", tmx_with(spawn_layer));
  const auto chosen = open_pack({"mod", {"project/maps/field.tmx", "field"}, shop.path()});
  ASSERT_TRUE(chosen) << chosen.error().message;
  EXPECT_THAT(chosen->rotation, ElementsAre(MapId{1}, MapId{0}));
  EXPECT_EQ(chosen->pack->maps[1].name, "field-2");
  EXPECT_EQ(chosen->pack->maps[1].level, LevelId{0});
}

TEST(FindingPacks, CatalogueAgreesWithEachBuiltInPackAndAllAreSmall) {
  const std::vector<BuiltInPack> listed = built_in_packs();
  EXPECT_GE(listed.size(), 6);
  for (const BuiltInPack& entry : listed) {
    const SharedPack pack = Workshop().compiled(entry.name);
    EXPECT_EQ(entry.name, pack->name);
    EXPECT_EQ(entry.title, pack->message->title());
    EXPECT_EQ(entry.picture.filename(), pack->message->picture());
    EXPECT_EQ(entry.cooperative, pack->rules.goal == Goal::survive);
    EXPECT_TRUE(std::ranges::equal(entry.maps, pack->message->maps(), {}, &ListedMap::title,
                                   &proto::Map::title));
    EXPECT_LT(pack->bytes.size(), 1'200'000) << entry.name;
  }
}

}  // namespace
}  // namespace fracas
