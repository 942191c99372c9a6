#include "server/content/map_info.hpp"
#include "shared/base/compress.hpp"
#include "shared/pack/media.hpp"
#include "tests/suites/server/content/workshop.hpp"

namespace fracas {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

std::string map_of_data(std::string_view data) {
  return tmx_with(fmt::format("{}<layer name='solid' width='4' height='3'>{}</layer>{}",
                              plain_tileset, data, spawn_layer));
}

std::string json_with(std::string_view layers, std::string_view more = "") {
  return fmt::format(
      R"({{"type": "map", "orientation": "orthogonal", "width": 4, "height": 3, "tilewidth": 16, "tileheight": 16, {}
    "tilesets": [{{"firstgid": 1, "name": "plain", "tilewidth": 16, "tileheight": 16, "image": "tiles.png"}}],
    "layers": [{}, {{"type": "objectgroup", "objects": [{{"class": "spawn", "x": 8.0, "y": 8, "point": true}}]}}]}})",
      more, layers);
}

const proto::Layout& layout_of(const SharedPack& pack) { return pack->message->maps(0).layout(); }

TEST(Tiled, EveryEncodingAndCompressionGivesTheSamePackFromXmlAndJson) {
  const std::vector<std::uint32_t> cells{0, 0,           0, 0,           0, 0,
                                         0, 0x8000'0002, 6, 0x6000'0006, 6, 0x1000'0002};
  const std::string raw(reinterpret_cast<const char*>(cells.data()), 4 * cells.size());
  std::string tags;
  std::string csv;
  for (const std::uint32_t cell : cells) {
    tags += cell == 0 ? "<tile/>" : fmt::format("<tile gid='{}'/>", cell);
    csv += fmt::format("{}{}", csv.empty() ? "" : ",\r\n", cell);
  }
  const Workshop shop;
  const SharedPack pack =
      shop.with_map(map_of_data(fmt::format("<data encoding='csv'>{}</data>", csv)));
  EXPECT_THAT(unpack_cells(layout_of(pack).layers(0)),
              ElementsAre(0, 0, 0, 0, 0, 0, 0, 0x8000'0001, 2, 0x6000'0002, 2, 1));
  EXPECT_EQ(layout_of(pack).tiles(1).x(), 16);
  EXPECT_EQ(layout_of(pack).tiles(1).y(), 16);

  constexpr std::string_view layer =
      R"("type": "tilelayer", "name": "solid", "width": 4.0, "height": 3)";
  std::vector<std::string> maps{map_of_data(fmt::format("<data>{}</data>", tags)),
                                json_with(fmt::format(R"({{{}, "data": [{}]}})", layer, csv))};
  for (const auto& [compression, bytes] : {std::pair{"", raw},
                                           {"zlib", deflated(raw, 15)},
                                           {"gzip", deflated(raw, 31)},
                                           {"zstd", compress(raw, 1)}}) {
    maps.push_back(map_of_data(fmt::format(
        "<data encoding='base64' compression='{}'>\n {}\n</data>", compression, base64_of(bytes))));
    maps.push_back(
        json_with(fmt::format(R"({{"data": "{}", {}, "encoding": "base64", "compression": "{}"}})",
                              base64_of(bytes), layer, compression)));
  }
  for (const std::string& map : maps) {
    EXPECT_EQ(shop.with_map(map)->digest, pack->digest) << map;
    EXPECT_EQ(
        as_json(read_map_info(shop / "base/field.tmx").value()),
        R"({"tile_width":16,"tile_height":16,"columns":4,"rows":3,"tile_layers":1,"tiles":5,"gid_sum":22,"objects":1})"
        "\n");
  }
}

TEST(Tiled, TerrainComesFromLayerNamesAndClassesAndTileClassesInAnyCase) {
  const SharedPack pack = Workshop().with_map(tmx_with(fmt::format(R"(
    <tileset firstgid="1" tilewidth="16" tileheight="16"><image source="tiles.png"/>
      <tile id="1" type="Spikes"/><tile id="2" class="CRUMBLE"/></tileset>
    <layer name="SOLID " visible="0" width="4" height="3"><data>0,0,0,0, 0,0,0,0, 1,2,0,0</data></layer>
    <layer name="ledges" class="Platform" width="4" height="3"><data>0,0,0,0, 0,0,0,0, 1,0,1,0</data></layer>
    <layer name="ivy" offsety="16" width="4" height="3"><data>0,0,0,1, 0,0,0,3, 0,0,0,0</data></layer>
    <layer name="far" parallaxx="0.5" width="4" height="3"><data>0,2,0,0, 0,0,0,0, 0,0,0,0</data></layer>{})",
                                                                   spawn_layer)));
  const Terrain& terrain = pack->maps[0].terrain;
  EXPECT_EQ(terrain.at({0, 2}), Ground::solid);
  EXPECT_EQ(terrain.at({1, 2}), Ground::spikes);
  EXPECT_EQ(terrain.at({2, 2}), Ground::platform);
  EXPECT_EQ(terrain.at({3, 2}), Ground::crumble);
  EXPECT_EQ(terrain.at({3, 1}), Ground::open);
  EXPECT_EQ(terrain.at({1, 0}), Ground::open);
  EXPECT_EQ(layout_of(pack).layers_size(), 3);
  EXPECT_TRUE(layout_of(pack).tiles(1).crumbles());
}

TEST(Tiled, GroupsPassOnOffsetOpacityTintParallaxAndVisibility) {
  const SharedPack pack = Workshop().with_map(tmx_with(R"(
    <group offsetx="4" opacity="0.5" tintcolor="#ff8000" parallaxx="0.5"><group offsetx="2" offsety="1">
      <imagelayer tintcolor="#80ffff" parallaxx="0.5" repeatx="1"><image source="tiles.png" trans="010000"/></imagelayer>
      <group visible="0"><imagelayer><image source="unseen.png"/></imagelayer>
        <objectgroup offsety="10"><object type="Spawn" x="8" y="8"/></objectgroup></group>
    </group></group>)",
                                                       "parallaxoriginx='100'"));
  ASSERT_EQ(layout_of(pack).layers_size(), 1);
  const proto::Layer& layer = layout_of(pack).layers(0);
  EXPECT_EQ(layer.offset_x(), 6 - 75);
  EXPECT_EQ(layer.parallax_x(), 0.25);
  EXPECT_EQ(layer.tint(), 0x80800080U);
  EXPECT_TRUE(layer.picture().repeat_x());
  EXPECT_EQ(unpack_image(pack->message->images(1)).substr(0, 8),
            std::string("\0\0\0\xff\1\0\0\0", 8));
  EXPECT_THAT(pack->maps[0].spawn_points, ElementsAre(pixels(14, 19)));
}

TEST(Tiled, ObjectsInheritFromTemplatesAndTilesAndStandAtTheirCentres) {
  const Workshop shop;
  shop.write(
      "base/sets/loot.tsj",
      R"({"type": "tileset", "objectalignment": "top", "tiles": [{"id": 9, "type": "coin", "image": "../tiles.png", "width": 8, "height": 4}]})");
  shop.write(
      "base/sets/coin.tx",
      R"(<template><tileset firstgid="1" source="loot.tsj"/><object name="penny" gid="10" width="8" height="4"/></template>)");
  const SharedPack pack = shop.with_map(
      tmx_with(fmt::format(R"({}<tileset firstgid="20" source="sets/loot.tsj"/>{}<objectgroup>
    <object template="sets/coin.tx" x="20" y="20"/>
    <object template="sets/coin.tx" name="pound" x="20" y="20" height="20"/>
    <object gid="2147483677" x="30" y="30"/>
    <object gid="1" class="coin" x="16" y="32" width="16" height="16"/>
    <object type="coin" x="32" y="0" width="20" height="10" rotation="90"/>
    <object name="a note" x="1" y="1"/></objectgroup>)",
                           plain_tileset, spawn_layer)));
  std::vector<std::pair<std::string, Vec>> placed;
  for (const Placement& placement : pack->maps[0].placements)
    placed.emplace_back(placement.name, placement.at);
  using testing::Pair;
  EXPECT_THAT(placed, ElementsAre(Pair("penny", pixels(20, 22)), Pair("pound", pixels(20, 30)),
                                  Pair("", pixels(30, 32)), Pair("", pixels(24, 24)),
                                  Pair("", pixels(27, 10))));
  EXPECT_EQ(layout_of(pack).layers_size(), 0);
}

TEST(Tiled, TilesKeepMarginSpacingOffsetAnimationAndTheSharpSheet) {
  const Workshop shop;
  shop.write("base/sharp.png", png_of(128, 64));
  const SharedPack pack = shop.with_map(tmx_with(fmt::format(R"(
    <tileset firstgid="1" tilewidth="10" tileheight="12" margin="1" spacing="2"><tileoffset x="3" y="-1"/>
      <properties><property name="sharp" type="file" value="sharp.png"/></properties><image source="tiles.png"/>
      <tile id="6"><animation><frame tileid="6" duration="100"/><frame tileid="0" duration="50"/></animation></tile></tileset>
    <objectgroup><object gid="1073741831" x="5" y="40" width="20" height="12" rotation="30"/><object gid="1" y="9"/></objectgroup>{})",
                                                             spawn_layer)));
  const proto::Layout& layout = layout_of(pack);
  EXPECT_EQ(
      layout.tiles(1).ShortDebugString(),
      R"(image: "sharp.png" x: 26 y: 30 width: 20 height: 24 drawn_width: 10 drawn_height: 12 offset_x: 3 offset_y: -1 )"
      "animation { tile: 2 milliseconds: 100 } animation { tile: 1 milliseconds: 50 }");
  EXPECT_EQ(layout.layers(0).decorations(1).ShortDebugString(),
            "tile: 1073741826 x: 5 y: 40 left: 6 top: -13 width: 20 height: 12 degrees: 30");
}

TEST(Tiled, InfiniteMapSpansItsChunksAndObjects) {
  const SharedPack pack = Workshop().with_map(json_with(
      R"({"type": "tilelayer", "name": "solid", "chunks": [{"x": -18, "y": -1, "width": 2, "height": 1, "data": [0, 1]}]})",
      R"("infinite": true,)"));
  const Terrain& terrain = pack->maps[0].terrain;
  EXPECT_EQ(terrain.cells().first, (Cell{-18, -1}));
  EXPECT_EQ(terrain.cells().last, (Cell{15, 15}));
  EXPECT_EQ(terrain.at({-17, -1}), Ground::solid);
  EXPECT_EQ(terrain.at({-18, -1}), Ground::open);
}

TEST(Tiled, EachMistakeIsOneFaultWithItsLine) {
  const auto object = [](std::string_view attributes) {
    return tmx_with(
        fmt::format("<objectgroup><object {}/></objectgroup>{}", attributes, spawn_layer));
  };
  const auto chunk = [](int x) {
    return fmt::format("<chunk x='{0}' y='{0}' width='1' height='1'>0</chunk>", x);
  };
  const std::string bomb = base64_of(deflated(std::string(1 << 20, '\0'), 15));
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"<map orientation='isometric'/>", ":1: the map is isometric"},
      {"<tileset/>", R"(:1: this must be a map of Tiled's, and it is a "tileset")"},
      {"", ":1: this is not valid XML"},
      {tmx_with("<layer>"), ":3: this is not valid XML"},
      {"{\n\"layers\": [,", ":2: this is not valid JSON"},
      {json_with(R"({"type": "objectgroup", "objects": [{"type": "coin", "x": 1e99}]})"),
       R"(:3: x is "1e99")"},
      {map_of_data("<data>0,0</data>"), "there are 2 cells, and its size calls for 12"},
      {map_of_data("<data>0,-1</data>"), R"(cell 2 is "-1")"},
      {map_of_data("<data>0,0,0,0,0,0,0,0,0,0,0,9</data>"),
       R"(:2: the tileset "plain" has no tile 8)"},
      {map_of_data("<data encoding='base64'>!</data>"), "not valid Base64"},
      {map_of_data("<data encoding='base64' compression='lzma'/>"), R"(the compression "lzma")"},
      {map_of_data(fmt::format("<data encoding='base64' compression='zlib'>{}</data>", bomb)),
       "not the 12"},
      {tmx_with("<tileset firstgid='1' source='gone.tsx'/>"), ":2: can't read base/gone.tsx"},
      {object("template='gone.tx'"), ":2: can't read base/gone.tx"},
      {object("gid='5'"), ":2: no tileset has the tile 5"},
      {object("gid='1.5'"), R"(:2: gid is "1.5", and must be a whole number)"},
      {object("x='nan'"), R"(:2: x is "nan")"},
      {object("type='coin' x='64'"), ":2: the coin at (64, 0) lies outside the map"},
      {object("type='spawn' x='3' y='8'"), "partly outside the map"},
      {object("type='player' x='8' y='8'"), R"(players start at objects of class "spawn")"},
      {object("type='coin' name='\xff'"), "UTF-8"},
      {tmx_with(fmt::format("<layer name='solid' visible='0' offsetx='3' width='4' "
                            "height='1'><data>0,0,0,1</data></layer>{}",
                            spawn_layer)),
       "part of a cell"},
      {"<map orientation='orthogonal' width='5000' height='5000' tilewidth='8' tileheight='8'/>",
       "5000 x 5000 cells"},
      {"<map orientation='orthogonal' width='20000' height='1' tilewidth='32' tileheight='32'/>",
       "more than 500000 px"},
      {tmx_with(fmt::format("<layer><data>{}{}</data></layer>", chunk(0), chunk(99'999)),
                "infinite='1'"),
       "spans 100000 x 100000"},
      {tmx_with(repeated("<group>", 100'000) + repeated("</group>", 100'000)),
       "nests more than 64 deep"},
      {json_with(repeated("[", 100'000)), "nests more than 64 deep"},
      {tmx_with(repeated("<imagelayer/>", 1025)), "limit of 1024 layers"},
      {tmx_with("<objectgroup>" + repeated("<object/>", 32'769) + "</objectgroup>"),
       "limit of 32768 objects"}};
  const Workshop shop;
  for (const auto& [map, cause] : mistakes) {
    EXPECT_THAT(shop.faults_of_map(map),
                ElementsAre(AllOf(StartsWith("base/field.tmx:"), HasSubstr(cause))))
        << map.substr(0, 200);
  }
}

TEST(Tiled, ObjectThatCoversTooManyCellsIsRefused) {
  const Workshop shop;
  shop.write("base/field.tmx", fmt::format("<map orientation='orthogonal' width='200' height='200' "
                                           "tilewidth='4' tileheight='4'>{}</map>",
                                           spawn_layer));
  EXPECT_THAT(shop.faults_of("kinds.player.hitbox.rectangle = [0, 0, 256, 256]"),
              testing::IsEmpty());
  EXPECT_THAT(shop.faults_of("kinds.player.hitbox.rectangle = [0, 0, 256, 257]"),
              ElementsAre(HasSubstr("limit of 4096 cells")));
}

TEST(Tiled, ExtremeValueOfAnyAttributeGivesAPackOrAFaultInTheMap) {
  const std::string map = tmx_with(R"(
    <tileset firstgid="1" tilewidth="16" tileheight="16" margin="0" spacing="0" tilerendersize="grid">
      <tileoffset x="0" y="0"/><image source="tiles.png" trans="000000"/>
      <tile id="0"><animation><frame tileid="1" duration="1"/></animation></tile></tileset>
    <tileset firstgid="9"><tile id="0" x="0" y="0" width="2" height="2"><image source="tiles.png"/></tile></tileset>
    <group offsetx="0" offsety="0" parallaxx="1" opacity="1" tintcolor="#ffffff">
      <layer name="solid"><data><chunk x="2" y="2" width="2" height="1">1,9</chunk></data></layer>
      <objectgroup><object type="spawn" x="8" y="8" width="0" height="0" rotation="0"/>
        <object gid="9" x="1" y="1" width="1" height="1"/></objectgroup></group>)",
                                   R"(infinite="1" parallaxoriginx="0")");
  const Workshop shop;
  ASSERT_THAT(shop.faults_of_map(map), testing::IsEmpty());
  for (std::size_t at = 0; (at = map.find("=\"", at + 1)) != std::string::npos;) {
    for (const char* value :
         {"", "0", "-1", "65536", "-500000", "16777216", "4294967295", "1e-300"}) {
      const std::string changed = map.substr(0, at + 2) + value + map.substr(map.find('"', at + 2));
      ASSERT_THAT(shop.faults_of_map(changed), testing::Each(StartsWith("base/field.tmx:")))
          << changed;
    }
  }
}

TEST(Tiled, MapInfoNeedsNoImageAndRefusesOtherOrientationsByName) {
  const ScratchFolder folder;
  const auto map = folder.write("a.tmx", map_of_data("<data>0,0,0,0,0,0,0,0,0,0,3,4</data>"));
  EXPECT_THAT(as_text(read_map_info(map).value()),
              AllOf(HasSubstr("4 x 3 cells of 16 x 16 px"), HasSubstr("gid sum      7")));
  EXPECT_THAT(
      read_map_info(folder.write("b.tmj", R"({"orientation": "hexagonal"})")).error().message,
      HasSubstr("hexagonal"));
}

}  // namespace
}  // namespace fracas
