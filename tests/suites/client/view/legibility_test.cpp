// What is written over the world must be read at a glance, and hide nothing that matters.
#include <cstdlib>

#include <gmock/gmock.h>

#include "client/view/briefing.hpp"
#include "client/view/emitter.hpp"
#include "client/view/name_places.hpp"
#include "client/view/tags.hpp"
#include "client/view/zones.hpp"
#include "tests/suites/client/view/studio.hpp"
#include "tests/support/display.hpp"

namespace fracas::view {
namespace {

class DamageNumbers : public testing::Test {
 protected:
  Outcome hit_on(std::uint32_t entity, Point at) const {
    return {.type = OutcomeType::hit,
            .actor = studio.party(ann),
            .target = {EntityId{entity}, studio.pack->player_kind, bob},
            .amount = 2,
            .at = vec_of(at)};
  }

  std::vector<std::string> shown_after(Outcomes hits, double ticks) {
    const FrameContext frame = studio.shoot(std::move(hits), ticks);
    effects.advance(frame.now);
    std::ignore = Emitter(frame, effects, random).emit_all();
    std::vector<std::string> texts;
    const auto captions = effects.captions().shown();
    for (const Caption& caption : captions) {
      for (const Caption& earlier : captions.first(texts.size()))
        EXPECT_FALSE(path_of(frame, caption).intersects(path_of(frame, earlier)));
      texts.push_back(caption.text);
    }
    return texts;
  }

  Studio studio;
  Effects effects;
  Random random{20};
};

TEST_F(DamageNumbers, OfAScatterAddUpToOne) {
  const Outcome pellet = hit_on(2, {200, 80});
  EXPECT_THAT(shown_after(Outcomes(3, pellet), 1), testing::ElementsAre("-6"));
  EXPECT_THAT(shown_after(Outcomes(2, pellet), 2), testing::ElementsAre("-10"));
  EXPECT_THAT(shown_after({pellet}, 30), testing::ElementsAre("-10", "-2"));
}

TEST_F(DamageNumbers, InAMeleeNeverCrossOneAnother) {
  for (std::uint32_t i = 0; i < 200; ++i)
    EXPECT_FALSE(shown_after({hit_on(2 + i % 9, {180.0 + random.below(40), 80})}, 3).empty());
}

Named standing_at(float x, float y) { return {{x - 15, y - 20, 30, 40}, {60, 14}}; }

TEST(NameTags, OfStackedPlayersGoAboveAndBelowTheStack) {
  const auto places =
      place_names(std::array{standing_at(0, 0), standing_at(0, 45), standing_at(0, 90)});
  EXPECT_EQ(places[0], Spot(0, -27));
  EXPECT_EQ(places[1], std::nullopt);
  EXPECT_EQ(places[2], Spot(0, 117));
}

TEST(NameTags, OfPlayersInOnePlaceNameTheOneInFront) {
  const auto places = place_names(std::array{standing_at(0, 0), standing_at(3, -4)});
  EXPECT_EQ(places[0], Spot(0, -27));
  EXPECT_EQ(places[1], std::nullopt);
}

TEST(NameTags, OfNeighboursBothShow) {
  const auto places =
      place_names(std::array{standing_at(0, 0), standing_at(35, 0), standing_at(200, 0)});
  EXPECT_THAT(places, testing::ElementsAre(Spot(0, -27), Spot(35, 27), Spot(200, -27)));
}

TEST(Zones, AreIdleWhileAnotherOfTheirClassIsDue) {
  Studio studio({.layers = R"(<objectgroup><object id="5" type="hill" width="16" height="16"/>
                   <object id="6" type="hill" x="32" width="16" height="16"/>
                   <object id="7" type="pad" x="64" width="16" height="16"/></objectgroup>)",
                 .tables = "[zones.hill]\n[zones.pad]\n"});
  const auto idle = [&] {
    const FrameContext frame = studio.shoot();
    return std::ranges::count_if(frame.map().zones,
                                 [&](const Zone& zone) { return is_idle(zone, due_zone(frame)); });
  };
  EXPECT_EQ(idle(), 0);
  studio.scene.objective = ZoneId{0};
  EXPECT_EQ(idle(), 1);

  studio.scene.objective = ZoneId::none;
  studio.scene.own.reset();
  EXPECT_EQ(idle(), 0);
  studio.scene.markers = {{.position = vec_of({40, 8})}};
  EXPECT_EQ(idle(), 1) << "a spectator goes by the crown";
}

class Briefings : public testing::Test {
 protected:
  Briefings() {
    // NOLINTNEXTLINE(concurrency-mt-unsafe): no other thread reads the environment.
    setenv("DISPLAY", display.name().c_str(), 1);
    painter.emplace(*studio.pack);
    studio.viewer.keys = {"WASD", "Space", "Mouse left", "Mouse right", "Q", "E"};
  }

  FrameContext pass(int tenths_of_a_second, Point view = {1024, 576}) {
    FrameContext frame = studio.shoot();
    frame.window = {1280, 720};
    frame.viewport = fitted_viewport({}, view, {1280, 720});
    for (int i = 0; i < tenths_of_a_second; ++i)
      briefing.update(*painter, frame, std::chrono::milliseconds{100});
    return frame;
  }

  VirtualDisplay display;
  Studio studio;
  std::optional<Painter> painter;
  Briefing briefing;
};

TEST_F(Briefings, LastAsLongAsTheLobbyAndEndAsPlayStarts) {
  studio.viewer.awaits_play = true;
  pass(20);
  EXPECT_TRUE(briefing.area());
  studio.viewer.awaits_play = false;
  pass(3);
  EXPECT_FALSE(briefing.area());
  studio.viewer.awaits_play = true;
  pass(200);
  EXPECT_TRUE(briefing.area());
}

TEST_F(Briefings, ShowForAWhileToWhoComesLate) {
  pass(50);
  EXPECT_TRUE(briefing.area());
  pass(30);
  EXPECT_FALSE(briefing.area());
}

TEST_F(Briefings, NeverCoverTheCharacterAndStandBesideANarrowStage) {
  studio.viewer.awaits_play = true;
  for (int y = 0; y < 576; y += 8) {
    studio.hero().position = vec_of({512, 1.0 * y});
    const FrameContext frame = pass(1);
    ASSERT_TRUE(briefing.area());
    ASSERT_FALSE(briefing.area()->intersects(figure_of(frame, *frame.hero))) << y;
  }
  const FrameContext shaft = pass(1, {400, 600});
  EXPECT_FALSE(briefing.area().value().intersects(shaft.viewport.stage));
}

}  // namespace
}  // namespace fracas::view
