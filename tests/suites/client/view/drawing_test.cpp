// Draws on a real OpenGL target, and reads the pixels back.
#include <cstdlib>

#include <SFML/Graphics/Image.hpp>
#include <SFML/Graphics/RenderTexture.hpp>
#include <SFML/System/Utf.hpp>
#include <gmock/gmock.h>

#include "client/view/canvas.hpp"
#include "client/view/match_view.hpp"
#include "client/view/palette.hpp"
#include "shared/pack/media.hpp"
#include "tests/suites/client/view/studio.hpp"
#include "tests/support/display.hpp"

namespace fracas::view {
namespace {

// Shows a studio, and names the colours that came out by their first letters.
class Screening {
 public:
  explicit Screening(const StudioPlan& plan, sf::Vector2u size = {640, 320})
      : studio(plan), view(studio.pack, nullptr) {
    target_.create(size.x, size.y);
  }

  void draw(const ViewOptions& options = {.hud = false}) {
    studio.viewer.standings = studio.standings;
    view.draw(target_, studio.scene, studio.viewer, options, std::chrono::seconds{5});
    target_.display();
    picture = target_.getTexture().copyToImage();
  }

  char colour_at(Point point) const {
    const sf::Vector2u pixel(view.to_screen(point));
    const std::map<sf::Uint32, char> letters{
        {0xff0000ff, 'r'}, {0x00ff00ff, 'g'}, {0x0000ffff, 'b'}, {0xffff00ff, 'y'},
        {0xffffffff, 'w'}, {0x000000ff, 'k'}, {0x008080ff, '-'}};
    const auto found = letters.find(picture.getPixel(pixel.x, pixel.y).toInteger());
    return found == letters.end() ? '?' : found->second;
  }

  // Of the 16 px square at `corner`, clockwise from the top left.
  std::string quarters_at(Point corner) const {
    std::string letters;
    for (const Point middle : {Point{4, 4}, {12, 4}, {12, 12}, {4, 12}}) {
      letters += colour_at(corner + middle);
    }
    return letters;
  }

  std::string pixels() const {
    const auto* bytes = reinterpret_cast<const char*>(picture.getPixelsPtr());
    return {bytes, std::size_t{picture.getSize().x} * picture.getSize().y * 4};
  }

  Studio studio;
  MatchView view;
  sf::Image picture;

 private:
  sf::RenderTexture target_;
};

class Drawing : public testing::Test {
 protected:
  // NOLINTNEXTLINE(concurrency-mt-unsafe): no other thread reads the environment.
  Drawing() { setenv("DISPLAY", display.name().c_str(), 1); }

  VirtualDisplay display;
  StudioPlan plan;
};

TEST_F(Drawing, AZonesSpriteRepeatsUpToItsEdgeAndADoorDrawsBack) {
  plan.tables = "[zones.gate]\ndoor = true\nsprite = { image = 'tiles.png', columns = 4 }\n";
  plan.layers =
      R"(<objectgroup><object id="7" type="gate" x="16" y="16" width="24" height="48"/></objectgroup>)";
  Screening screening(plan);
  screening.draw();
  EXPECT_EQ(screening.quarters_at({16, 48}), "rgby");
  EXPECT_EQ(screening.quarters_at({32, 48}), "r--y");
  screening.studio.scene.match.open_doors = 1;
  screening.studio.scene.tick += 10;
  screening.draw();
  EXPECT_EQ(screening.quarters_at({16, 48}), "----");
}

TEST_F(Drawing, FlipsTilesAsTiledDoes) {
  constexpr std::uint32_t h = flipped_sideways;
  constexpr std::uint32_t v = flipped_upside_down;
  constexpr std::uint32_t d = flipped_diagonally;
  plan.layers = tile_layer(
      plan, "name='a'", {1, 1 | h, 1 | v, 1 | h | v, 1 | d, 1 | d | h, 1 | d | v, 1 | d | h | v});
  Screening screening(plan);
  screening.draw();
  std::string seen;
  for (int column = 0; column < 9; ++column)
    seen += screening.quarters_at({16.0 * column, 0}) + ' ';
  EXPECT_EQ(seen, "rgby gryb ybgr byrg rybg yrgb gbyr bgry ---- ");
}

TEST_F(Drawing, PlacesOffsetsParallaxAnimationAndDecorations) {
  plan.layers = tile_layer(plan, "name='a' offsetx='32' offsety='16'", {1, 4}) +
                tile_layer(plan, "name='b' parallaxx='0.5'", {1}) +
                "<objectgroup><object id='9' gid='1' x='200' y='40' width='16' height='16' "
                "rotation='90'/></objectgroup>";
  Screening screening(plan);
  screening.draw();
  EXPECT_EQ(screening.quarters_at({32, 16}), "rgby");
  EXPECT_EQ(screening.quarters_at({48, 16}), "wwww");
  EXPECT_EQ(screening.quarters_at({80, 0}), "rgby");
  EXPECT_EQ(screening.quarters_at({200, 40}), "yrgb");

  screening.studio.scene.tick += 30;
  screening.studio.scene.focus.x += 20;
  screening.draw();
  EXPECT_EQ(screening.quarters_at({48, 16}), "kkkk");
  EXPECT_EQ(screening.quarters_at({90, 0}), "rgby");
}

TEST_F(Drawing, TilesMeetWithoutSeamsAndStopAtTheLetterbox) {
  plan.layers = tile_layer(plan, "name='a'", {}, 2);
  Screening screening(plan, {437, 301});
  screening.studio.scene.entities.clear();
  screening.studio.scene.focus.x = 777.77;
  screening.draw();
  const sf::IntRect stage(screening.view.stage());
  for (int y = 0; y < 301; ++y) {
    for (int x = 0; x < 437; ++x) {
      const sf::Vector2u pixel(sf::Vector2i(x, y));
      ASSERT_EQ(screening.picture.getPixel(pixel.x, pixel.y) == sf::Color::White,
                stage.contains(x, y))
          << x << ", " << y;
    }
  }
}

TEST_F(Drawing, ACrumbledCellShowsWhatIsBehindIt) {
  plan.layers = tile_layer(plan, "name='wall'", {}, 3) + tile_layer(plan, "name='crumble'", {2, 2});
  Screening screening(plan);
  screening.studio.scene.crumbles = {{{1, 0}, Tick{560}}};
  screening.draw();
  EXPECT_EQ(screening.colour_at({1, 1}), 'w');
  EXPECT_EQ(screening.colour_at({17, 1}), 'k');
}

TEST_F(Drawing, TheCostFollowsTheViewAndNotTheMap) {
  const auto quads_for = [&](int columns) {
    plan.columns = columns;
    plan.layers = tile_layer(plan, "name='a'", {}, 2);
    Screening screening(plan);
    screening.draw();
    return screening.view.cost().quads;
  };
  EXPECT_EQ(quads_for(30), quads_for(20'000));
}

TEST_F(Drawing, TextStillDrawsAfterMoreGlyphsThanTheAtlasHolds) {
  Screening screening(plan, {1920, 960});
  screening.studio.scene.own.reset();
  const ViewOptions large{.interface_scale = 2};
  screening.draw(large);
  const std::string before = screening.pixels();

  const std::vector<Standing> standings = screening.studio.standings;
  for (int i = 0; i < 600; ++i) screening.studio.place("player", {40, 80}).player = PlayerId(i + 3);
  for (sf::Uint32 next = U'一'; const EntityState& state : screening.studio.scene.entities) {
    std::string& name = screening.studio.standings.emplace_back(state.player).name;
    for (int i = 0; i < 8; ++i) sf::Utf8::encode(next++, std::back_inserter(name));
  }
  screening.draw(large);
  screening.studio.standings = standings;
  screening.studio.scene.entities.resize(1);
  screening.draw(large);
  EXPECT_TRUE(screening.pixels() == before);
}

TEST_F(Drawing, APackThatPaintsWithoutEndIsCutShortAndHidesNobody) {
  plan.layers = "<objectgroup>";
  for (int i = 0; i < 5000; ++i)
    plan.layers += "<object gid='2' y='160' width='320' height='160'/>";
  plan.layers += "</objectgroup>";
  Screening screening(plan, {64, 32});
  screening.draw();
  const std::string with_hero = screening.pixels();
  screening.studio.scene.entities.clear();
  screening.draw();
  EXPECT_NEAR(screening.view.cost().quads, max_overdraw, 1);
  EXPECT_FALSE(screening.pixels() == with_hero);
}

TEST_F(Drawing, AClickFindsTheNearestEntity) {
  Screening screening(plan);
  const EntityId snail = screening.studio.place("giant-snail", {170, 80}).id;
  screening.draw();
  const Scene& scene = screening.studio.scene;
  EXPECT_EQ(screening.view.entity_at(scene, {334, 160})->id, snail);
  EXPECT_EQ(screening.view.entity_at(scene, {326, 160}), &scene.entities.front());
  EXPECT_EQ(screening.view.entity_at(scene, {500, 160}), nullptr);
}

TEST_F(Drawing, EveryModeTakesFewDrawCallsWithAFullRoom) {
  for (const std::string pack : {"arena", "witch", "orchard", "invaders", "descent", "trail"}) {
    std::vector<std::string> command{built_program("fracas-view-bench"),
                                     "--pack",
                                     pack,
                                     "--players=64",
                                     "--skip=90",
                                     "--frames=20",
                                     "--size",
                                     "160",
                                     "90",
                                     "--json"};
    if (pack == "arena") command.emplace_back("--map=pit");
    const Finished bench = run_program(command, {"DISPLAY=" + display.name()});
    EXPECT_THAT(bench.output, testing::ContainsRegex(R"("draw_calls_max":[1-4]?[0-9],)"))
        << pack << ": " << bench.errors;
  }
}

}  // namespace
}  // namespace fracas::view
