#include "shared/pack/load.hpp"

#include <functional>
#include <limits>
#include <random>

#include <gmock/gmock.h>
#include <google/protobuf/text_format.h>

#include "proto/pack.pb.h"
#include "shared/base/compress.hpp"
#include "shared/pack/limits.hpp"
#include "shared/pack/media.hpp"

namespace fracas {
namespace {

using testing::HasSubstr;

proto::Layout& layout_in(proto::Pack& pack) { return *pack.mutable_maps(0)->mutable_layout(); }

// Two cells, of which the second is a wall that shows the one tile.
proto::Pack sound_pack() {
  proto::Pack pack;
  EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(R"(
    name: "tiny" view { width: 9600 height: 9600 }
    rules { results_time: 1 crumble_after: 1 crumble_regrow: 1 score_limit: 7 respawn_delay: 9 }
    kinds { name: "player" role: PLAYER hp: 1 hitbox { circle { radius: 600 } } weapons: "spin"
            sprite { image: "dot" columns: 1 rows: 1 density: 1000 } }
    skills { name: "spin" cooldown: 1 area { radius: 600 } sound: "beep" }
    maps { name: "cell" respawn_delay: 0
           layout { tile_width: 16 tile_height: 16 columns: 2 rows: 1
                    objects { kind: "spawn" x: 4800 y: 4800 }
                    tiles { image: "dot" width: 1 height: 1 drawn_width: 16 drawn_height: 16 }
                    layers { decorations { tile: 1 } } layers {} } }
    images { name: "dot" width: 1 height: 1 }
    samples { name: "beep" sample_rate: 8000 })",
                                                            &pack));
  pack.mutable_images(0)->set_rgba(compress("rgba", 1));
  pack.mutable_samples(0)->set_pcm(compress("\1\2", 1));
  layout_in(pack).set_terrain(compress(std::string("\0\1", 2), 1));
  layout_in(pack).mutable_layers(1)->set_cells(compress(std::string("\0\0\0\0\1\0\0\x80", 8), 1));
  return pack;
}

std::string verdict_on(std::string bytes) {
  const auto pack = load_pack(std::move(bytes));
  return pack ? "accepted" : pack.error().message;
}

TEST(LoadPack, ResolvesNamesAndKeepsTheBytesThatNameIt) {
  const std::string bytes = sound_pack().SerializeAsString();
  const auto loaded = load_pack(bytes);
  ASSERT_TRUE(loaded) << loaded.error().message;
  const Pack& pack = **loaded;
  EXPECT_EQ(pack.bytes, bytes);
  EXPECT_EQ(pack.digest, sha256(bytes));
  EXPECT_THAT(pack[pack.player_kind].weapons, testing::ElementsAre(SkillId{0}));
  EXPECT_EQ(pack[pack.player_kind].second_skill, SkillId::none);
  EXPECT_EQ(pack.maps[0].score_limit, 7);
  EXPECT_EQ(pack.maps[0].respawn_delay, Ticks{0});
  EXPECT_EQ(pack.maps[0].terrain.at({1, 0}), Ground::solid);
  EXPECT_THAT(unpack_cells(pack.message->maps(0).layout().layers(1)),
              testing::ElementsAre(0, flipped_sideways | 1U));
}

TEST(LoadPack, RefusesWhatNoCompilerWouldWrite) {
  using Layout = proto::Layout;
  constexpr int largest = std::numeric_limits<int>::max();
  constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
  const std::vector<std::pair<const char*, std::function<void(proto::Pack&, Layout&)>>> damages{
      {"rules: it is missing", [](proto::Pack& pack, Layout&) { pack.clear_rules(); }},
      {"maps: it can't be empty", [](proto::Pack& pack, Layout&) { pack.clear_maps(); }},
      {"a name of its own",
       [](proto::Pack& pack, Layout&) { *pack.add_skills() = pack.skills(0); }},
      {"out of range",
       [](proto::Pack& pack, Layout&) {
         pack.mutable_kinds(0)->mutable_hitbox()->mutable_circle()->set_x(largest);
       }},
      {"out of range",
       [](proto::Pack& pack, Layout&) { pack.mutable_kinds(0)->mutable_sprite()->set_columns(0); }},
      {"doesn't know the choice 9",
       [](proto::Pack& pack, Layout&) {
         pack.mutable_kinds(0)->set_mind(static_cast<proto::Kind::Mind>(9));
       }},
      {R"(unknown skill "")",
       [](proto::Pack& pack, Layout&) { pack.mutable_kinds(0)->add_weapons(""); }},
      {R"(\u001b)", [](proto::Pack& pack, Layout&) { pack.set_title("\x1b[2J"); }},
      {"pixels are damaged",
       [](proto::Pack& pack, Layout&) { pack.mutable_images(0)->set_width(2); }},
      {"unpack to", [](proto::Pack& pack, Layout&) { pack.mutable_images(0)->set_width(largest); }},
      {"sample rate",
       [](proto::Pack& pack, Layout&) { pack.mutable_samples(0)->set_sample_rate(0); }},
      {"terrain is damaged",
       [](proto::Pack&, Layout& map) { map.set_terrain(compress("\6\1", 1)); }},
      {"from 4 to 512", [](proto::Pack&, Layout& map) { map.set_tile_width(0); }},
      {"from its origin", [](proto::Pack&, Layout& map) { map.set_first_column(largest); }},
      {"outside the map",
       [](proto::Pack&, Layout& map) { map.mutable_objects(0)->set_x(largest); }},
      {"is in a wall", [](proto::Pack&, Layout& map) { map.mutable_objects(0)->set_x(9001); }},
      {"outside its image", [](proto::Pack&, Layout& map) { map.mutable_tiles(0)->set_x(~0U); }},
      {"size and offset",
       [](proto::Pack&, Layout& map) { map.mutable_tiles(0)->set_offset_x(not_a_number); }},
      {"animation",
       [](proto::Pack&, Layout& map) { map.mutable_tiles(0)->add_animation()->set_tile(1); }},
      {"parallax",
       [](proto::Pack&, Layout& map) { map.mutable_layers(0)->set_parallax_y(not_a_number); }},
      {"decoration",
       [](proto::Pack&, Layout& map) {
         map.mutable_layers(0)->mutable_decorations(0)->set_tile(2);
       }},
      {"unknown image",
       [](proto::Pack&, Layout& map) { map.mutable_layers(0)->mutable_picture(); }},
      {"cells are damaged", [](proto::Pack&, Layout& map) {
         map.mutable_layers(1)->set_cells(compress("12345678", 1));
       }}};
  for (const auto& [cause, damage] : damages) {
    proto::Pack pack = sound_pack();
    damage(pack, layout_in(pack));
    EXPECT_THAT(verdict_on(pack.SerializeAsString()), HasSubstr(cause));
  }
}

TEST(LoadPack, RefusesTooManyBytesOrRecordsBeforeParsingThem) {
  EXPECT_THAT(verdict_on(std::string(max_pack_bytes + 1, '\0')),
              HasSubstr("bytes, and the limit is"));
  proto::Pack one_empty_kind;
  one_empty_kind.add_kinds();
  const std::string record = one_empty_kind.SerializeAsString();
  std::string bytes;
  for (std::size_t i = 0; i <= max_pack_records; ++i) bytes += record;
  EXPECT_THAT(verdict_on(bytes), HasSubstr("records, and the limit is"));
}

TEST(LoadPack, RefusesTooManyImagesOrSoundsBeforeItLooksAmongThem) {
  proto::Pack pack = sound_pack();
  pack.set_picture("missing");
  for (int i = 0; i < max_list_length; ++i) pack.add_samples()->set_name(std::to_string(i));
  EXPECT_THAT(verdict_on(pack.SerializeAsString()), HasSubstr("samples: it has 1025 entries"));
  for (int i = 0; i < max_list_length; ++i) pack.add_images()->set_name(std::to_string(i));
  EXPECT_THAT(verdict_on(pack.SerializeAsString()), HasSubstr("images: it has 1025 entries"));
}

TEST(LoadPack, WhateverItAcceptsOfDamagedBytesCanBeUnpacked) {
  constexpr unsigned seed = 3;
  SCOPED_TRACE(fmt::format("seed {}", seed));
  std::mt19937 random(seed);
  const std::string sound = sound_pack().SerializeAsString();
  int accepted = 0;
  for (int trial = 0; trial < 3000; ++trial) {
    std::string bytes = sound;
    bytes[random() % bytes.size()] = static_cast<char>(random() % 128);
    const auto pack = load_pack(bytes);
    if (!pack) continue;
    ++accepted;
    for (const proto::Image& image : (*pack)->message->images()) {
      ASSERT_EQ(unpack_image(image).size(), 4 * image.width() * image.height());
    }
    for (const proto::Sound& sample : (*pack)->message->samples())
      ASSERT_FALSE(unpack_sound(sample).empty());
    ASSERT_FALSE((*pack)->maps.at(0).spawn_points.empty());
  }
  EXPECT_GT(accepted, 0);
  EXPECT_LT(accepted, 1500);
}

}  // namespace
}  // namespace fracas
