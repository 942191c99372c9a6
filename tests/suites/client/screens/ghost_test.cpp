#include "client/screens/match/ghost.hpp"

#include <gtest/gtest.h>

#include "proto/pack.pb.h"
#include "shared/platform/files.hpp"
#include "tests/support/folders.hpp"

namespace fracas::screens {
namespace {

SharedPack race_pack() {
  auto message = std::make_shared<proto::Pack>();
  message->add_hud()->set_ghost(true);
  message->add_maps()->set_name("../first");
  message->add_maps()->set_name("second");
  return std::make_shared<Pack>(Pack{.player_kind = KindId{0}, .kinds = {{}}, .message = message});
}

class Racing : public testing::Test {
 protected:
  Racing() {
    scene.own = Player{.id = PlayerId{1}, .character = EntityId{1}};
    scene.entities = {{.id = EntityId{1}, .player = PlayerId{1}}};
  }

  // From x = 0 to 600, with a frame at every third tick, and the server's word 9 ticks late.
  void run(int ticks, PlayerId finisher = PlayerId{1}) {
    const int start = static_cast<int>(scene.tick) + 3;
    for (int age = 0; age <= ticks + 9; age += 3) {
      scene.tick = start + age;
      scene.entities[0].position = pixels(600 * age / ticks, 0);
      scene.readings = {{ReadoutId{0}, Team::none, age >= 9 && age < ticks + 9 ? start : 0}};
      scene.outcomes.clear();
      if (age == ticks + 9)
        scene.outcomes = {
            {.type = OutcomeType::run, .actor = {.player = finisher}, .amount = ticks}};
      ghost.update(scene);
    }
  }

  // After the game has been started again. -1 if there is no ghost.
  double x_after(double ticks, MapId map = MapId{0}) const {
    const Scene later{
        .tick = 50 + ticks, .own = scene.own, .readings = {{ReadoutId{0}, Team::none, 50}}};
    const auto state = Ghost{folder.path(), pack, map}.state_in(later);
    return state ? to_pixels(state->position.x) : -1;
  }

  ScratchFolder folder;
  SharedPack pack = race_pack();
  Ghost ghost{folder.path(), pack, MapId{0}};
  Scene scene;
};

TEST_F(Racing, TheGhostRunsTheBestRunOfItsMapWhileTheStopwatchRuns) {
  EXPECT_EQ(x_after(10), -1);
  run(120);
  EXPECT_NEAR(x_after(10.5), 52.5, 0.01);
  run(60);
  run(300);
  EXPECT_NEAR(x_after(10.5), 105, 0.01);
  EXPECT_EQ(x_after(61), -1);
  EXPECT_EQ(x_after(10, MapId{1}), -1);
  EXPECT_FALSE(ghost.state_in(scene));
}

TEST_F(Racing, AnothersFinishMakesNoGhost) {
  run(60, PlayerId{2});
  EXPECT_EQ(x_after(10), -1);
}

TEST_F(Racing, AFileThatIsCutOrChangedAnywhereCountsAsNone) {
  run(12);
  const auto file = trail_file(folder.path(), *pack, MapId{0});
  const std::string whole = bytes_of(file);
  ASSERT_EQ(read_trail(file).size(), 13);
  for (std::size_t place = 0; place < whole.size(); ++place) {
    std::string changed = whole;
    changed[place] ^= 1;
    EXPECT_TRUE(read_trail(folder.write("changed", changed)).empty()) << place;
    EXPECT_TRUE(read_trail(folder.write("cut", whole.substr(0, place))).empty()) << place;
  }
}

TEST_F(Racing, TheFolderHoldsOnlySoManyGhosts) {
  for (std::size_t number = 0; number < max_trail_files + 5; ++number)
    folder.write(std::to_string(number) + ".ghost", "");
  run(60);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator{folder.path()}, {}), max_trail_files);
  EXPECT_NEAR(x_after(10), 100, 0.01);
}

}  // namespace
}  // namespace fracas::screens
