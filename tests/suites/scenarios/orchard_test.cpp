#include "proto/pack.pb.h"
#include "tests/suites/scenarios/played.hpp"

namespace fracas {
namespace {

using testing::ElementsAre;
using testing::EndsWith;
using testing::IsEmpty;

// The floor's top is at y = 160, and the step's at 128.
std::vector<std::string> yard() {
  return {"##########", "#........#", "#........#", "#........#", "#..S...###", "##########"};
}

Played in_the_yard(std::string_view toml) {
  return Played::text(fmt::format("pack = 'orchard'\nbare = true\n{}", toml), yard());
}

TEST(Orchard, SpritesAndTilesAre32PixelsAndTheHitboxIsInset) {
  const Played match = Played::text("pack = 'orchard'\nticks = 0");
  EXPECT_EQ(match.kind("player").hitbox.core,
            (Box{{}, {}, pixels(24), pixels(26)} + pixels(-12, -10)));
  for (const Map& map : match.pack().maps) EXPECT_EQ(map.terrain.cell_size(), pixels(32, 32));
  const proto::Pack& message = *match.pack().message;
  for (const proto::Kind& kind : message.kinds()) {
    const proto::Sprite& sprite = kind.sprite();
    const auto image = std::ranges::find(message.images(), sprite.image(), &proto::Image::name);
    ASSERT_NE(image, message.images().end()) << kind.name();
    EXPECT_EQ(image->width() * 1000.0 / sprite.density() / sprite.columns(), 32) << kind.name();
    EXPECT_EQ(image->height() * 1000.0 / sprite.density() / sprite.rows(), 32) << kind.name();
  }
}

TEST(Orchard, TerrainStopsOnAllFourSides) {
  const Played match = in_the_yard(R"(ticks = 120
    place = [{ kind = "player", name = "Left", at = [100, 60] }, { kind = "player", name = "Right", at = [100, 144] },
             { kind = "player", name = "Up", at = [260, 112] }]
    input = [{ tick = 1, player = "Left", move = [-1, 0] }, { tick = 1, player = "Right", move = [1, 0] },
             { tick = 1, player = "Up", jump = true }])");
  EXPECT_EQ(match.spot("Left", 120), Spot(32 + 12, 160 - 16));
  EXPECT_EQ(match.spot("Right", 120), Spot(224 - 12, 160 - 16));
  double highest = 112;
  for (int tick = 0; tick <= 120; ++tick)
    highest = std::min(highest, match.spot("Up", tick).second);
  EXPECT_EQ(highest, 32 + 10);
}

TEST(Orchard, FallsAlongAWallAsFastAsInTheOpen) {
  const Played match = in_the_yard(R"(ticks = 40
    place = [{ kind = "player", name = "Hugging", at = [44, 50] }, { kind = "player", name = "Free", at = [100, 50] }]
    input = [{ tick = 1, player = "Hugging", move = [-1, 0] }])");
  for (int tick = 0; tick <= 40; ++tick) {
    ASSERT_EQ(match.spot("Hugging", tick), Spot(44, match.spot("Free", tick).second)) << tick;
  }
}

TEST(Orchard, JumpsOntoHigherGround) {
  const Played match = in_the_yard(R"(ticks = 120
    place = [{ kind = "player", name = "Pip", at = [200, 144] }]
    input = [{ tick = 1, player = "Pip", move = [1, 0] }, { tick = 20, player = "Pip", jump = true }])");
  EXPECT_EQ(match.spot("Pip", 120), Spot(288 - 12, 128 - 16));
}

TEST(Orchard, PlayersRunThroughEachOtherAndLeftMirrorsRight) {
  const Played match = in_the_yard(R"(ticks = 30
    place = [{ kind = "player", name = "Pip", at = [60, 144] }, { kind = "player", name = "Bo", at = [200, 144] }]
    input = [{ tick = 1, player = "Pip", move = [1, 0] }, { tick = 1, player = "Bo", move = [-1, 0] }])");
  EXPECT_GE(match.moved("Pip", 0, 30).first, 90);
  EXPECT_EQ(match.moved("Bo", 0, 30).first, -match.moved("Pip", 0, 30).first);
}

TEST(Orchard, FruitIsCollectedByOverlapAndNotByTouch) {
  const Played match = in_the_yard(R"(ticks = 5
    place = [{ kind = "player", name = "Pip", at = [100, 144] },
             { kind = "apple", at = [128, 144] }, { kind = "apple", at = [72, 144] }, { kind = "apple", at = [100, 118] },
             { kind = "apple", name = "right", at = [127.99, 144] }, { kind = "apple", name = "left", at = [72.01, 144] },
             { kind = "apple", name = "above", at = [100, 118.01] }])");
  EXPECT_THAT(match.story(OutcomeType::collect),
              ElementsAre("1 Pip>right", "1 Pip>left", "1 Pip>above"));
}

TEST(Orchard, CantRunOutOfAMapThatHasNoWalls) {
  const Played match = Played::text(R"(pack = "orchard"
    ticks = 120
    place = [{ kind = "player", name = "Pip", cell = [1, 0] }]
    input = [{ tick = 1, player = "Pip", move = [-1, 0] }, { tick = 60, player = "Pip", move = [1, 0] }])",
                                    {".S..", "...."});
  EXPECT_EQ(match.spot("Pip", 59), Spot(12, 64 - 16));
  EXPECT_EQ(match.spot("Pip", 120), Spot(128 - 12, 64 - 16));
}

TEST(Orchard, MostFruitWins) {
  const Played match = Played::judged(R"(pack = "orchard"
    ticks = 5
    place = [{ kind = "player", name = "Pip", at = [60, 144] }, { kind = "player", name = "Bo", at = [200, 144] },
             { kind = "melon", at = [60, 144] }, { kind = "apple", at = [200, 144] }, { kind = "cherry", at = [200, 144] }])",
                                      yard());
  EXPECT_THAT(match.story(OutcomeType::end), ElementsAre("1 Bo"));
}

}  // namespace
}  // namespace fracas
