#include <array>

#include "proto/pack.pb.h"
#include "tests/suites/scenarios/played.hpp"

namespace fracas {
namespace {

using testing::ElementsAre;
using testing::EndsWith;
using testing::IsEmpty;
using testing::SizeIs;

struct Enemy {
  std::string_view kind;
  Box hitbox;
  int hp;
};

constexpr std::array<Enemy, 3> enemies{
    {{"bat", Box{{}, {}, pixels(20), pixels(26)} + pixels(-10, -13), 1},
     {"ghost", Box{{}, {}, pixels(38), pixels(70)} + pixels(-19, -35), 2},
     {"pumpkin", Box{{}, {}, pixels(48), pixels(42)} + pixels(-24, -21), 3}}};

// Wanda's bolts fly along y = 331.
Played three_bolts_at(std::string_view kind, double y) {
  return Played::text(fmt::format(R"(pack = "witch"
    ticks = 200
    bare = true
    place = [{{ kind = "player", name = "Wanda", at = [100, 300] }}, {{ kind = "{}", at = [1200, {:.2f}] }}]
    input = [{{ tick = 1, player = "Wanda", attack = "bolt" }},
             {{ tick = 31, player = "Wanda", attack = "bolt" }},
             {{ tick = 61, player = "Wanda", attack = "bolt" }}])",
                                  kind, y));
}

TEST(Witch, EachEnemyHasItsHitboxHpDamageAndSpeed) {
  for (const auto& [kind, hitbox, hp] : enemies) {
    SCOPED_TRACE(kind);
    const Played match = three_bolts_at(kind, 331);
    EXPECT_EQ(match.kind(kind).hitbox.core, hitbox);
    EXPECT_EQ(match.kind(kind).damage, 1);
    EXPECT_EQ(match.moved(kind, 0, 60), Spot(-200, 0));
    EXPECT_THAT(match.story(OutcomeType::hit), SizeIs(hp));
    EXPECT_THAT(match.story(OutcomeType::defeat), SizeIs(1));
  }
}

TEST(Witch, BoltThatOnlyTouchesMissesAndAHundredthCloserHits) {
  for (const auto& [kind, hitbox, hp] : enemies) {
    SCOPED_TRACE(kind);
    const double below = 331 + 8 - to_pixels(hitbox.top);
    const double above = 331 - 8 - to_pixels(hitbox.bottom);
    EXPECT_THAT(three_bolts_at(kind, below).story(OutcomeType::hit), IsEmpty());
    EXPECT_THAT(three_bolts_at(kind, above).story(OutcomeType::hit), IsEmpty());
    EXPECT_THAT(three_bolts_at(kind, below - 0.01).story(OutcomeType::hit), SizeIs(hp));
    EXPECT_THAT(three_bolts_at(kind, above + 0.01).story(OutcomeType::hit), SizeIs(hp));
  }
}

TEST(Witch, BoltFliesRightWhicheverWaySheFacesPastPlayersAndOffTheField) {
  const Played match = Played::text(R"(pack = "witch"
    ticks = 220
    bare = true
    place = [{ kind = "player", name = "Wanda", at = [100, 300] }, { kind = "player", name = "Mab", at = [600, 331] }]
    input = [{ tick = 1, player = "Wanda", move = [-1, 0] }, { tick = 1, player = "Wanda", move = [0, 0] },
             { tick = 100, player = "Wanda", attack = "bolt", aim = 180 }])");
  EXPECT_EQ(match.one("Wanda", 100).facing, -1);
  EXPECT_EQ(match.spot("star", 100), Spot(150 + 10, 331));
  EXPECT_EQ(match.moved("star", 100, 160), Spot(600, 0));
  EXPECT_EQ(match.spot("star", 212), Spot(1280, 331));
  EXPECT_THAT(match.all("star", 213), IsEmpty());
  EXPECT_THAT(match.story(OutcomeType::hit), IsEmpty());
}

TEST(Witch, BoltIsReadyAgainAfterThirtyTicksAndNotOneSooner) {
  const Played match = Played::text(R"(pack = "witch"
    ticks = 70
    bare = true
    place = [{ kind = "player", name = "Wanda", at = [100, 300] }]
    input = [{ tick = 5, player = "Wanda", attack = "bolt" }, { tick = 5, player = "Wanda", attack = "bolt" },
             { tick = 34, player = "Wanda", attack = "bolt" }, { tick = 35, player = "Wanda", attack = "bolt" },
             { tick = 64, player = "Wanda", attack = "bolt" }])");
  EXPECT_THAT(match.ticks(OutcomeType::use, "Wanda"), ElementsAre(5, 35));
  EXPECT_THAT(match.all("star", 70), SizeIs(2));
}

TEST(Witch, BoltStopsAtTheFirstEnemyOnItsPath) {
  const Played match = Played::text(R"(pack = "witch"
    ticks = 70
    bare = true
    place = [{ kind = "player", name = "Wanda", at = [100, 300] },
             { kind = "bat", name = "Far", at = [801, 331] }, { kind = "bat", name = "Near", at = [800, 331] }]
    input = [{ tick = 1, player = "Wanda", attack = "bolt" }])");
  EXPECT_THAT(match.story(OutcomeType::hit), ElementsAre(EndsWith("Wanda>Near")));
  EXPECT_THAT(match.all("star", 70), IsEmpty());
}

TEST(Witch, TwoBoltsInOneTickDefeatABatOnce) {
  const Played match = Played::text(R"(pack = "witch"
    ticks = 70
    bare = true
    place = [{ kind = "player", name = "Wanda", at = [100, 300] }, { kind = "player", name = "Mab", at = [100, 300] },
             { kind = "bat", at = [800, 331] }]
    input = [{ tick = 1, player = "Wanda", attack = "bolt" }, { tick = 1, player = "Mab", attack = "bolt" }])");
  EXPECT_THAT(match.story(OutcomeType::defeat), SizeIs(1));
  EXPECT_EQ(match.score("Wanda", 70) + match.score("Mab", 70), match.kind("bat").score);
}

TEST(Witch, FliesFreelyButNotOutOfTheField) {
  const Played match = Played::text(R"(pack = "witch"
    ticks = 800
    bare = true
    place = [{ kind = "player", name = "Wanda", at = [600, 300] }]
    input = [{ tick = 20, player = "Wanda", move = [-1, -1] }, { tick = 400, player = "Wanda", move = [1, 1] }])");
  const Box body = match.kind("player").hitbox.bounds();
  EXPECT_EQ(match.spot("Wanda", 19), Spot(600, 300));
  EXPECT_EQ(match.one("Wanda", 399).position, (Vec{-body.left, -body.top}));
  EXPECT_EQ(match.one("Wanda", 800).position, (pixels(1280, 720) - Vec{body.right, body.bottom}));
}

// One ghost or another touches Wanda from tick 0 until past tick 200.
std::string haunting(std::string_view more) {
  std::string toml = fmt::format(
      "pack = 'witch'\n{}\nplace = [{{ kind = 'player', name = 'Wanda', at = [100, 300] }}", more);
  for (int x = 100; x <= 820; x += 40)
    toml += fmt::format(", {{ kind = 'ghost', at = [{}, 300] }}", x);
  return toml + "]";
}

TEST(Witch, IsInvincibleForSixtyTicksAfterSpawningAndAfterEachHit) {
  const Played match = Played::text(haunting("ticks = 240\nbare = true"));
  EXPECT_THAT(match.ticks(OutcomeType::hit, "Wanda"), ElementsAre(60, 120, 180));
  EXPECT_THAT(match.ticks(OutcomeType::defeat, "Wanda"), ElementsAre(180));
  EXPECT_EQ(match.one("Wanda", 240).hp, 0);
}

TEST(Witch, TheDefeatedReturnWithTheNextWave) {
  const Played match = Played::text(haunting("ticks = 1500"));
  const std::vector<int> waves = match.ticks(OutcomeType::wave, "");
  ASSERT_THAT(waves, SizeIs(2));
  EXPECT_THAT(match.ticks(OutcomeType::spawn, "Wanda"), ElementsAre(0, waves[1]));
  EXPECT_EQ(match.one("Wanda", waves[1]).hp, 3);
}

TEST(Witch, IsLostWhenAllAreDown) {
  const Played match = Played::judged(haunting("ticks = 200"));
  EXPECT_EQ(match.world(179).match.verdict, Verdict::undecided);
  EXPECT_EQ(match.world(180).match.verdict, Verdict::lost);
}

TEST(Witch, EveryLevelOpensWithTheSameTenSecondsAndThenGrowsHarderUpToABoss) {
  const Played opening = Played::text("pack = 'witch'\nticks = 0");
  for (const Map& map : opening.pack().maps) {
    const Played match =
        Played::text(fmt::format("pack = 'witch'\nticks = 599\nmap = '{}'", map.name));
    EXPECT_THAT(match.ticks(OutcomeType::spawn, "bat"),
                ElementsAre(0, 90, 180, 270, 360, 450, 540));
    EXPECT_THAT(match.ticks(OutcomeType::spawn, "ghost"),
                ElementsAre(30, 120, 210, 300, 390, 480, 570));
    EXPECT_THAT(match.ticks(OutcomeType::spawn, "pumpkin"),
                ElementsAre(60, 150, 240, 330, 420, 510));
    EXPECT_GE(match.spot("bat", 0).first, 1280);

    const std::span waves{match.pack()[map.level].waves};
    EXPECT_EQ(match.pack()[waves.back().spawns.front().kind].name, "pumpkin-king");
    double rate_before = 0;
    for (const Wave& wave : waves.first(waves.size() - 1)) {
      double rate = 0;
      for (const Spawn& spawn : wave.spawns) rate += 1.0 * spawn.count / spawn.interval.count();
      EXPECT_GT(rate, rate_before);
      rate_before = rate;
    }
  }
}

TEST(Witch, BackdropScrollsInLayersWithTheNearestAt150PixelsASecond) {
  const Played match = Played::text("pack = 'witch'\nticks = 0");
  for (const proto::Map& map : match.pack().message->maps()) {
    ASSERT_GE(map.backdrops_size(), 2);
    EXPECT_EQ(Fixed{map.backdrops().rbegin()->speed()} * ticks_per_second, pixels(150));
    EXPECT_TRUE(std::ranges::is_sorted(map.backdrops(), {}, &proto::Backdrop::speed));
  }
}

}  // namespace
}  // namespace fracas
