// The limits on packs in docs/limits.md that no test of their own subject reaches.
#include "server/scenario/scenario.hpp"
#include "shared/base/compress.hpp"
#include "tests/suites/server/content/workshop.hpp"
#include "tests/support/folders.hpp"

namespace fracas {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::string square_map(int cells, int cell_side, std::string_view content) {
  return fmt::format(
      "<map orientation='orthogonal' width='{0}' height='{0}' tilewidth='{1}' "
      "tileheight='{1}'>{2}{3}</map>",
      cells, cell_side, content, spawn_layer);
}

class PackLimits : public testing::Test {
 protected:
  // At the top of the base's file.
  void add_keys(const std::string& toml) const {
    shop.write("base/pack.toml", toml + "\n" + bytes_of(shop / "base/pack.toml"));
  }

  void expect_refusal_under_caps(std::string_view cause) const {
    const Finished check = shop.checked();
    EXPECT_EQ(check.status, 1);
    EXPECT_THAT(check.output + check.errors, HasSubstr(cause));
  }

  Workshop shop;
};

TEST_F(PackLimits, PacksExtendOneAnotherEightDeep) {
  shop.write("1/pack.toml", "extends = '../base'");
  for (int depth = 2; depth <= 9; ++depth) {
    shop.write(fmt::format("{}/pack.toml", depth), fmt::format("extends = '../{}'", depth - 1));
  }
  EXPECT_THAT(shop.faults("8"), IsEmpty());
  EXPECT_THAT(shop.faults("9"), ElementsAre(HasSubstr("more than 8 deep")));
}

TEST_F(PackLimits, ListsNamesAndTextsPassAtTheirLimitsAndNotOneFurther) {
  struct Limit {
    int size;
    std::string (*toml_of)(int);
  };
  const std::vector<Limit> limits{
      {1024, [](int size) { return "rotation = [" + repeated("'field',", size) + "]"; }},
      {1024, [](int size) { return numbered("levels.{}.waves = [{{}}]\n", size); }},
      {64, [](int size) { return "levels." + repeated("x", size) + ".waves = [{}]"; }},
      {64, [](int size) { return "name = '" + repeated("x", size) + "'"; }},
      {512, [](int size) { return "title = '" + repeated("x", size) + "'"; }}};
  for (const auto& [size, toml_of] : limits) {
    EXPECT_THAT(shop.faults_of(toml_of(size)), IsEmpty());
    EXPECT_THAT(shop.faults_of(toml_of(size + 1)),
                ElementsAre(testing::ContainsRegex(fmt::format("limit (of|is) {}", size))));
  }
}

TEST_F(PackLimits, LongNameOverManyValuesIsRefused) {
  add_keys(fmt::format("levels.{}.waves = [{}]", repeated("x", 1 << 20), repeated("{},", 1024)));
  expect_refusal_under_caps("a name has 1048576 bytes, and the limit is 64");
}

TEST_F(PackLimits, FloodOfValuesIsRefused) {
  const std::string level = "levels.{}.waves = [" + repeated("{{}},", 1000) + "]\n";
  EXPECT_THAT(shop.faults_of(numbered(level, 200)),
              ElementsAre(HasSubstr("limit of 200000 values")));
}

TEST_F(PackLimits, FilesAreRefusedByTheirSizesAloneAndTogether) {
  constexpr std::uintmax_t largest = 64 << 20;
  resize_file(shop / "base/tiles.png", largest + 1);
  expect_refusal_under_caps("67108865 bytes, and the limit is 67108864");

  resize_file(shop / "base/tiles.png", largest);
  add_keys(numbered("skills.{0} = {{ cooldown = 1, cells = [0, 1], sound = '{0}' }}\n", 7));
  for (int number = 1; number <= 7; ++number) {
    resize_file(shop.write(fmt::format("base/{}", number), ""), largest);
  }
  expect_refusal_under_caps("limit of 536870912 bytes in all");
}

TEST_F(PackLimits, PngThatInflatesFarPastItsPixelsIsRefused) {
  const std::string data = deflated(std::string(16 << 20, '\0'), 15);
  std::string length;
  for (const unsigned shift : {24U, 16U, 8U, 0U}) length += static_cast<char>(data.size() >> shift);
  const std::string png = png_of(4, 1);
  shop.write("base/tiles.png", png.substr(0, png.find("IDAT") - 4) + length + "IDAT" + data +
                                   "sum." + png.substr(png.find("IEND") - 4));
  expect_refusal_under_caps("holds far more than its size calls for");
}

TEST_F(PackLimits, SoundsKeepToTheirLengthRateAndChannels) {
  const auto faults_of_sound = [&](std::size_t samples, std::uint32_t channels,
                                   std::uint32_t rate) {
    shop.write("mod/a.wav", wav_of(std::vector<std::int16_t>(samples), channels, rate));
    return shop.faults_of("sounds.win = 'a.wav'");
  };
  EXPECT_THAT(faults_of_sound(8, 8, 4000), IsEmpty());
  EXPECT_THAT(faults_of_sound(9, 9, 4000),
              ElementsAre(HasSubstr("9 channels, and the limit is 8")));
  EXPECT_THAT(faults_of_sound(1, 1, 3999), ElementsAre(HasSubstr("from 4000 to 192000")));
  EXPECT_THAT(faults_of_sound(1, 1, 192'001), ElementsAre(HasSubstr("from 4000 to 192000")));
  EXPECT_THAT(faults_of_sound((4 << 20) + 1, 1, 4000),
              ElementsAre(HasSubstr("to 4194304 samples")));
}

TEST_F(PackLimits, BombsOfMapsAreRefused) {
  const std::string zeros = base64_of(compress(std::string(64 << 20, '\0'), 1));
  const std::string corners =
      "<layer><data><chunk x='0' y='0' width='1' height='1'>0</chunk>"
      "<chunk x='4095' y='4095' width='1' height='1'>0</chunk></data></layer>";
  const std::vector<std::pair<std::string, std::string>> bombs{
      {tmx_with(repeated("<group>", 64) + repeated("</group>", 64)), "nests more than 64 deep"},
      {tmx_with(repeated("<a/>", 500'000)), "more than 500000 elements"},
      {tmx_with(repeated("=", 4'000'000)), "limit of 4000000 tags and attributes"},
      {tmx_with("<layer name='" + repeated("x", 1025) + "'/>"), "limit of 1024 bytes"},
      {tmx_with(numbered("<tileset firstgid='{}'/>", 1025)), "limit of 1024 tilesets"},
      {tmx_with("<layer width='4' height='3'><data encoding='base64' compression='zstd'>" + zeros +
                "</data></layer>"),
       "not the 12 that its size calls for"},
      {tmx_with(repeated("<layer width='4096' height='4096'><data/></layer>", 5)),
       "67108864 in all"},
      {tmx_with(repeated(corners, 8), "infinite='1'"), "more than the limit of 536870912 bytes"},
      {square_map(4097, 4, ""), "the limit is 16777216 in all"},
      {square_map(4, 3, ""), "from 4 to 512"},
      {square_map(4, 513, ""), "from 4 to 512"}};
  for (const auto& [map, cause] : bombs) {
    shop.write("base/field.tmx", map);
    expect_refusal_under_caps(cause);
  }
}

TEST_F(PackLimits, JsonKeepsToTheLimitOnElements) {
  EXPECT_THAT(shop.faults_of_map("{\"a\": [" + repeated("{},", 500'000) + "0]}"),
              ElementsAre(HasSubstr("more than 500000 elements")));
}

TEST_F(PackLimits, CellsCountOverAllMapsEvenWhereTheyAreHidden) {
  shop.write(
      "base/field.tmx",
      tmx_with(repeated("<layer visible='0' width='4096' height='4096'><data/></layer>", 3)));
  add_keys(numbered("maps.{}.file = 'field.tmx'\n", 2));
  expect_refusal_under_caps("limit of 134217728 cells in all");
}

TEST_F(PackLimits, TilesetsOfAMapCountTogether) {
  const std::string frames = repeated("<frame tileid='0' duration='1'/>", 50'000);
  for (int number = 1; number <= 10; ++number) {
    shop.write(fmt::format("base/{}.tsx", number),
               "<tileset><tile id='0'>" + frames + "</tile></tileset>");
  }
  EXPECT_THAT(
      shop.faults_of_map(tmx_with(numbered("<tileset firstgid='{0}' source='{0}.tsx'/>", 10))),
      ElementsAre(HasSubstr("500000 tiles, frames and shapes")));
}

TEST_F(PackLimits, DifferentTilesCountInAMapAndAsRecordsOverAllMaps) {
  shop.write("base/dots.png", png_of(257, 256));
  const auto map_of_tiles = [](int count) {
    return square_map(
        4, 16,
        fmt::format(
            "<tileset firstgid='1' tilewidth='1' tileheight='1'><image "
            "source='dots.png'/></tileset>"
            "<layer><data><chunk x='0' y='0' width='257' height='256'>{}{}</chunk></data></layer>",
            numbered("{},", count), repeated("0,", 257 * 256 - count)));
  };
  const auto spanning = [](std::string map) { return map.insert(4, " infinite='1'"); };
  EXPECT_THAT(shop.faults_of_map(spanning(map_of_tiles(65'537))),
              ElementsAre(HasSubstr("65537 entries, and the limit is 65536")));
  shop.write("base/field.tmx", spanning(map_of_tiles(65'536)));
  EXPECT_THAT(shop.faults_of(numbered("maps.{}.file = '../base/field.tmx'\n", 1000)),
              ElementsAre(HasSubstr("limit of 500000 records")));
}

TEST_F(PackLimits, CellsUnderAMapsObjectsCountTogether) {
  const auto faults_with = [&](int coins) {
    shop.write("base/field.tmx",
               square_map(100, 4,
                          "<objectgroup>" + repeated("<object type='coin' x='0' y='0'/>", coins) +
                              "</objectgroup>"));
    return shop.faults_of("kinds.coin.hitbox.rectangle = [0, 0, 256, 256]");
  };
  EXPECT_THAT(faults_with(1023), IsEmpty());
  EXPECT_THAT(faults_with(1024), ElementsAre(HasSubstr("limit of 4194304 cells in all")));
}

TEST_F(PackLimits, WhatCanAppearInOneTickIsBounded) {
  const auto wave_of = [](int spawns) {
    return "levels.a.waves = [{ spawns = [" + repeated("{ kind = 'coin', count = 256 },", spawns) +
           "] }]";
  };
  EXPECT_THAT(shop.faults_of(wave_of(256)), IsEmpty());
  EXPECT_THAT(shop.faults_of(wave_of(257)), ElementsAre(HasSubstr("the limit is 65536")));

  shop.write("base/field.tmx", square_map(4, 4, ""));
  const std::string giants =
      "kinds.coin.hitbox.circle = 124\nkinds.rock = { role = 'projectile', hitbox = { circle = 124 "
      "} }\n";
  const auto drops = [](int count) {
    return "kinds.player.drops = [" + repeated("{ kind = 'coin' },", count) + "]";
  };
  const auto shot = [](int speed) {
    return fmt::format(
        "skills.a = {{ cooldown = 1, shot = {{ projectile = 'rock', count = 32, speed = {} }} }}",
        speed);
  };
  for (const auto& [most, more] :
       {std::pair{wave_of(1), wave_of(2)}, {drops(256), drops(257)}, {shot(468), shot(472)}}) {
    EXPECT_THAT(shop.faults_of(giants + most), IsEmpty());
    EXPECT_THAT(shop.faults_of(giants + more),
                ElementsAre(HasSubstr("of 4 px, and the limit is 1048576")));
  }
}

TEST_F(PackLimits, ScenarioPlacesAFullRoomAndWhatFitsBesideIt) {
  const auto scenario_with = [&](int players, int coins) {
    return read_scenario(
        shop.write("a.toml", fmt::format("pack = 'base'\nticks = 0\nplace = [{}{}]",
                                         repeated("{kind='player',at=[8,8]},", players),
                                         repeated("{kind='coin',at=[8,8]},", coins))));
  };
  EXPECT_TRUE(scenario_with(4096, 1));
  EXPECT_THAT(scenario_with(4097, 0).error().message, HasSubstr("4096 of players"));
  EXPECT_THAT(scenario_with(0, 61'441).error().message, HasSubstr("the limit is 61440 places"));
}

}  // namespace
}  // namespace fracas
