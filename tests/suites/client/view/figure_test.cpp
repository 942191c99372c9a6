// The characters that players choose: where they stand in, and how they come out on the screen.
#include "client/view/figure.hpp"

#include <cstdlib>
#include <set>

#include <SFML/Graphics/Image.hpp>
#include <SFML/Graphics/RenderTexture.hpp>
#include <gmock/gmock.h>

#include "client/view/match_view.hpp"
#include "client/view/palette.hpp"
#include "server/content/packs.hpp"
#include "tests/support/display.hpp"
#include "tests/support/folders.hpp"
#include "tests/support/must.hpp"

namespace fracas::view {
namespace {

SharedPack pack_named(const std::string& name) { return must(open_pack({name})).pack; }

bool has_characters(const std::string& pack) {
  return art_of(*pack_named(pack)).characters.has_value();
}

// As WCAG 2 defines it.
double contrast_of(sf::Color lighter, sf::Color darker) {
  const auto luminance = [](sf::Color colour) {
    const auto linear = [](double value) {
      return value <= 10 ? value / 255 / 12.92 : std::pow((value / 255 + 0.055) / 1.055, 2.4);
    };
    return 0.2126 * linear(colour.r) + 0.7152 * linear(colour.g) + 0.0722 * linear(colour.b);
  };
  return (luminance(lighter) + 0.05) / (luminance(darker) + 0.05);
}

TEST(Characters, StandInForThePlainFoxAndForNoCostume) {
  for (const char* pack : {"arena", "ctf", "orchard", "tutorial"})
    EXPECT_TRUE(has_characters(pack)) << pack << ": run ./run art client";
  for (const char* pack : {"witch", "invaders", "descent", "trail"})
    EXPECT_FALSE(has_characters(pack)) << pack;
}

TEST(Characters, LeaveAnAuthorsSpriteAloneThoughItDiffersInOnePixel) {
  const ScratchFolder folder;
  sf::Image sheet;
  ASSERT_TRUE(sheet.loadFromFile(source_folder() / "server/packs/arena/art/player.png"));
  folder.write("pack.toml", "extends = 'arena'\nkinds.player.sprite.image = 'player.png'\n");
  ASSERT_TRUE(sheet.saveToFile(folder / "player.png"));
  EXPECT_TRUE(has_characters(folder.path()));
  sheet.setPixel(56, 60, sf::Color::Magenta);
  ASSERT_TRUE(sheet.saveToFile(folder / "player.png"));
  EXPECT_FALSE(has_characters(folder.path()));
}

TEST(Characters, HaveSheetsOfTheSizeThatTheViewExpects) {
  std::vector<Cutout> cutouts{cutout_of(Emote::alarm, {}, 1)};
  for (std::uint32_t species = 0; species < species_names.size(); ++species) {
    const Appearance appearance{.species = static_cast<Species>(species), .hat = Hat::flower};
    for (const Figure& figure :
         {figure_of(appearance, {}, {}), portrait_of({0, 0, 9, 9}, appearance, {}, Pose::cheer)})
      cutouts.insert(cutouts.end(), figure.begin(), figure.end());
  }
  for (const Cutout& cutout : cutouts) {
    for (const Piece& piece : {cutout.sheet->image, cutout.sheet->tinted}) {
      if (piece.empty()) continue;
      sf::Image image;
      ASSERT_TRUE(image.loadFromFile(file_of_own_image(piece.image)));
      EXPECT_EQ(sf::IntRect({}, sf::Vector2i(image.getSize())), piece.area)
          << file_of_own_image(piece.image);
    }
  }
}

TEST(Hat, LeansWithTheBodyAndMirrorsWithIt) {
  const auto hat_at = [](float facing) {
    return figure_of({.hat = Hat::cap}, {}, {.scale = {facing, 1}, .frame = 4})[1].placement;
  };
  EXPECT_GT(hat_at(1).centre.x, 2);
  EXPECT_LT(hat_at(1).centre.y, -15);
  EXPECT_FLOAT_EQ(hat_at(-1).centre.x, -hat_at(1).centre.x);
  EXPECT_DOUBLE_EQ(hat_at(-1).radians, -hat_at(1).radians);
}

// Then any background has a contrast of 3 with one of the two.
TEST(Rim, OfEveryColourHasAContrastOfNineWithTheOutline) {
  for (std::size_t dye = 1; dye < dye_names.size(); ++dye) {
    const sf::Color coat = player_colour(PlayerId{1}, Team::none, static_cast<Dye>(dye));
    EXPECT_GE(contrast_of(rim_colour(coat), palette::ink), 9) << dye_names[dye];
  }
}

// Characters in a row on Glacier, of whom nobody is the viewer's.
class Parade : public testing::Test {
 protected:
  Parade() {
    // NOLINTNEXTLINE(concurrency-mt-unsafe): no other thread reads the environment.
    setenv("DISPLAY", display.name().c_str(), 1);
    target.emplace().create(1024, 576);
    view.emplace(pack, nullptr);
    scene.match.map = *find_named<MapId>(pack->maps, "glacier");
    scene.focus = {512, 288};
  }

  void add(Appearance appearance, Team team = Team::none) {
    const auto number = static_cast<std::uint32_t>(standings.size() + 1);
    standings.push_back({.player = PlayerId{number}, .team = team, .appearance = appearance});
    EntityState& state = scene.entities.emplace_back();
    state.id = EntityId{number};
    state.kind = pack->player_kind;
    state.player = PlayerId{number};
    state.team = team;
    state.hp = 10;
    state.position = vec_of({100.0 + number % 16 * 50, 150.0 + number % 5 * 60});
  }

  sf::Image draw() {
    view->draw(*target, scene, {.standings = standings}, {.hud = false}, std::chrono::seconds{5});
    target->display();
    return target->getTexture().copyToImage();
  }

  // Of the first character, and the space above it.
  std::vector<sf::Uint32> pixels() {
    const sf::Image picture = draw();
    const sf::Vector2u middle(view->to_screen(point_of(scene.entities.front().position)));
    std::vector<sf::Uint32> all;
    for (unsigned y = middle.y - 100; y < middle.y + 20; ++y) {
      for (unsigned x = middle.x - 30; x < middle.x + 30; ++x)
        all.push_back(picture.getPixel(x, y).toInteger());
    }
    return all;
  }

  VirtualDisplay display;
  SharedPack pack = pack_named("arena");
  std::optional<sf::RenderTexture> target;
  std::optional<MatchView> view;
  Scene scene;
  std::vector<Standing> standings;
};

TEST_F(Parade, EachSpeciesHatColourAndEmoteLooksDifferent) {
  add({});
  std::set<std::vector<sf::Uint32>> pictures{pixels()};
  const auto try_on = [&](std::uint32_t first, std::size_t count, unsigned shift) {
    for (std::uint32_t number = first; number < count; ++number) {
      standings.front().appearance = appearance_from(number << shift);
      EXPECT_TRUE(pictures.insert(pixels()).second) << (number << shift);
    }
  };
  try_on(1, species_names.size(), 0);
  try_on(2, dye_names.size(), 8);  // the first player is blue anyway
  try_on(1, hat_names.size(), 16);
  for (std::uint32_t emote = 1; emote <= emote_count; ++emote) {
    scene.bubbles = {{PlayerId{1}, emote_from(emote), 50}};
    EXPECT_TRUE(pictures.insert(pixels()).second) << "emote " << emote;
  }
}

TEST_F(Parade, ATeamsColourWinsOverTheChosenOne) {
  add({.species = Species::bear, .dye = Dye::orange, .hat = Hat::cap}, Team{1});
  const std::vector<sf::Uint32> in_a_team = pixels();
  standings.front().appearance.dye = Dye::blue;
  standings.front().team = scene.entities.front().team = Team::none;
  EXPECT_TRUE(pixels() == in_a_team);
}

TEST_F(Parade, ABlueFoxOnGlacierHasAPaleRim) {
  add({.dye = Dye::blue});
  const sf::Color rim = rim_colour(team_colour(Team{1}));
  EXPECT_GT(std::ranges::count_if(pixels(),
                                  [&](sf::Uint32 code) {
                                    const sf::Color pixel{code};
                                    return std::abs(pixel.r - rim.r) + std::abs(pixel.g - rim.g) +
                                               std::abs(pixel.b - rim.b) <
                                           60;
                                  }),
            40);
}

TEST_F(Parade, SixtyFourInEveryPoseTakeNoMoreDrawCallsThanOne) {
  add({});
  draw();
  const int calls = view->cost().draw_calls;
  for (std::uint32_t number = 2; number <= 64; ++number) {
    add(appearance_of_bot(PlayerId{number}));
    scene.bubbles.push_back({PlayerId{number}, emote_from(number % 8 + 1), 50});
  }
  for (std::size_t frame = 0; frame < 24; ++frame) {
    scene.tick += 4;
    for (EntityState& state : scene.entities) {
      state.flags = frame < 20 ? EntityFlags::grounded : EntityFlags{};
      state.velocity = vec_of({frame < 10 ? 0.0 : 3.0, frame % 2 == 0 ? 1.0 : -1.0});
    }
    draw();
    ASSERT_EQ(view->cost().draw_calls, calls);
  }
}

}  // namespace
}  // namespace fracas::view
