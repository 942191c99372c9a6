// The real game, worked with nothing but a gamepad.
#include <fstream>

#include <gmock/gmock.h>

#include "shared/platform/files.hpp"
#include "shared/platform/folders.hpp"
#include "tests/suites/e2e/window/desk.hpp"
#include "tests/suites/e2e/window/story.hpp"
#include "tests/support/pads/virtual_pad.hpp"
#include "tests/support/server.hpp"

namespace fracas {
namespace {

class WithAPad : public testing::TestWithParam<PadModel> {
 protected:
  void start(const std::vector<std::string>& arguments) {
    game.emplace(desk, arguments, program_folder() / "fracas-with-pads");
  }
  void start_match(const std::string& pack = yard_pack()) {
    start({"--pack", pack, "--bots", "0", "--name", "Ada"});
  }

  void order(std::string_view verb, auto what) {
    orders << fmt::format("{} {}\n", verb, static_cast<int>(what)) << std::flush;
  }
  // The game reads a new pad once more, and what it finds pressed then doesn't count.
  void plug(PadModel model, std::string_view verb = "plug") {
    order(verb, model);
    order("rest", 0);
  }
  void tap(PadPart part, int times = 1) {
    for (; times > 0; --times) {
      order("press", part);
      order("release", part);
    }
  }
  bool choose(std::string_view label, PadPart way = PadPart::down) {
    if (!game->reach(label, [&] { tap(way); })) return false;
    tap(PadPart::accept);
    return true;
  }

  bool logs(Fields event) const {
    event["actor"] = "Ada";
    return comes_to_pass(desk.data(), event);
  }
  // For a second, in the newest log.
  bool holds_fire() const {
    return eventually([&] {
      const int ticks = ticks_logged(desk.data());
      const auto attacks = events_like(desk.data(), {{"type", "attack"}});
      return (attacks.empty() ? 0 : std::stoi(attacks.back().at("tick"))) + 60 < ticks;
    });
  }
  bool saves(std::string_view line) const {
    return eventually(
        [&] { return bytes_of(desk.settings_file()).find(line) != std::string::npos; });
  }

  Desk desk;
  std::ofstream orders{desk.home() / "pads"};
  std::optional<Game> game;
};

TEST_P(WithAPad, PluggedInDuringAMatchPlaysIt) {
  start_match();
  ASSERT_TRUE(game->plays("yard"));
  plug(GetParam());
  tap(PadPart::stick_left);
  EXPECT_TRUE(logs({{"type", "move"}, {"move", "[-1,0]"}}));
  tap(PadPart::down);
  EXPECT_TRUE(logs({{"type", "move"}, {"move", "[0,1]"}}));
  tap(PadPart::l2);
  EXPECT_TRUE(logs({{"type", "hit"}, {"skill", "whirlwind"}}));
  tap(PadPart::cancel);
  EXPECT_TRUE(logs({{"type", "collect"}, {"item", "shell"}}));
  order("press", PadPart::aim_up);
  order("press", PadPart::r2);
  EXPECT_TRUE(logs({{"type", "hit"}, {"skill", "bolt"}, {"target", "dummy"}}));
  EXPECT_THAT(game->process().errors(), testing::Not(testing::HasSubstr("Match menu")));

  order("unplug", 0);
  EXPECT_TRUE(holds_fire());
  plug(GetParam());
  tap(PadPart::start);
  EXPECT_TRUE(game->shows("Match menu") && choose("Leave") && game->shows("Title"));
}

TEST_P(WithAPad, TypesANameAndRebindsTheRightTrigger) {
  plug(GetParam());
  start({"--name", "A"});
  ASSERT_TRUE(game->shows("Title") && game->reach("Replays", [&] { tap(PadPart::down); }));
  tap(PadPart::stick_right);
  ASSERT_TRUE(choose("Settings", PadPart::right) && game->shows("Settings"));
  ASSERT_TRUE(choose("Name") && game->shows("Keyboard"));
  tap(PadPart::accept, 2);  // on q
  tap(PadPart::x);
  tap(PadPart::right);
  tap(PadPart::y);
  tap(PadPart::accept);
  tap(PadPart::cancel);
  EXPECT_TRUE(saves(R"(name = "AqW")"));

  tap(PadPart::up);
  ASSERT_TRUE(choose("Gamepad", PadPart::right));
  tap(PadPart::down);
  ASSERT_TRUE(choose("Rumble") && saves("rumble = false"));
  tap(PadPart::down);
  ASSERT_TRUE(choose("Jump 1") && game->says("waiting for a control"));
  tap(PadPart::r2);
  const bool is_sony = GetParam() == PadModel::playstation;
  EXPECT_TRUE(game->says(is_sony ? "R2 was taken from “Attack”, which still has Square."
                                 : "RT was taken from “Attack”, which still has X."));
  EXPECT_TRUE(saves(R"(jump = [ "Pad RT", "Pad LB" ])"));
  tap(PadPart::x);
  EXPECT_TRUE(saves(R"(jump = [ "", "Pad LB" ])"));
  tap(PadPart::cancel);
  EXPECT_TRUE(game->shows("Title"));
}

INSTANTIATE_TEST_SUITE_P(Each, WithAPad,
                         testing::Values(PadModel::wired_xbox, PadModel::playstation,
                                         PadModel::bluetooth_xbox),
                         [](const auto& run) {
                           return std::string{
                               pad_model_names.at(static_cast<std::size_t>(run.param))};
                         });

using WithAnyPad = WithAPad;

TEST_F(WithAnyPad, AHeldTriggerDoesNotFireInTheNextMatch) {
  const RunningServer server{{"--pack", yard_pack(), "--bots", "0"}};
  plug(PadModel::playstation);
  start({server.address(), "--name", "Ada"});
  ASSERT_TRUE(game->plays("yard"));
  order("press", PadPart::r2);
  order("press", PadPart::left);
  ASSERT_TRUE(comes_to_pass(server.data(), {{"type", "attack"}}));
  ASSERT_EQ(server.admin({"restart"}).status, 0);
  ASSERT_TRUE(
      eventually([&] { return server.logs().size() == 2 && ticks_logged(server.data()) > 120; }));
  EXPECT_TRUE(comes_to_pass(server.data(), {{"type", "move"}, {"move", "[-1,0]"}}));
  EXPECT_THAT(events_like(server.data(), {{"type", "attack"}}), testing::IsEmpty());
}

TEST_F(WithAnyPad, ChoosesACharacterBeginsTheTutorialAndEmotes) {
  plug(PadModel::playstation);
  start({"--name", "Ada"});
  ASSERT_TRUE(game->shows("Title") && choose("Character", PadPart::left));
  ASSERT_TRUE(game->shows("Your character") && choose("cat", PadPart::right));
  EXPECT_TRUE(saves(R"(character = "cat")"));
  tap(PadPart::cancel);
  ASSERT_TRUE(game->shows("Title") && choose("Tutorial", PadPart::right));
  ASSERT_TRUE(game->shows("Lesson 1"));
  order("press", PadPart::l3);
  ASSERT_TRUE(game->shows("Emotes"));
  tap(PadPart::stick_right);
  order("release", PadPart::l3);
  EXPECT_TRUE(game->says("chose emote 3"));
}

TEST_F(WithAnyPad, RumblesWhenItsPlayerIsHurt) {
  // Whoever stands still in Descent meets the ceiling.
  plug(PadModel::bluetooth_xbox);
  tap(PadPart::r1);
  start_match("descent");
  EXPECT_TRUE(game->says("the pad rumbles"));
}

TEST_F(WithAnyPad, ALampMovesNeitherTheMenuNorTheCharacter) {
  plug(PadModel::wired_xbox, "lamp");
  plug(PadModel::playstation);
  start_match();
  ASSERT_TRUE(game->plays("yard"));
  tap(PadPart::cancel);
  ASSERT_TRUE(logs({{"type", "pick"}}));
  for (const Fields& move : events_like(desk.data(), {{"type", "move"}}))
    EXPECT_EQ(move.at("move"), "[0,0]");
  EXPECT_THAT(events_like(desk.data(), {{"type", "attack"}}), testing::IsEmpty());
  tap(PadPart::start);
  ASSERT_TRUE(game->shows("Match menu") && game->says("focus on [Resume]"));
  plug(PadModel::bluetooth_xbox, "lamp");
  plug(PadModel::playstation);
  tap(PadPart::accept);
  EXPECT_TRUE(game->says("the match goes on"));
  EXPECT_THAT(game->process().errors(), testing::Not(testing::HasSubstr("focus on [Spectate]")));
}

TEST_F(WithAnyPad, WatchesAReplay) {
  ASSERT_TRUE(write_file(desk.data() / "logs/old.fracaslog",
                         bytes_of(fixture("logs/format-1-rules-1.fracaslog"))));
  plug(PadModel::playstation);
  start({"--name", "Ada"});
  ASSERT_TRUE(game->shows("Title") && choose("Replays") && game->shows("Replays"));
  ASSERT_TRUE(choose("old.fracaslog") && game->shows("Replay"));
  tap(PadPart::x);
  tap(PadPart::right, 3);
  ASSERT_TRUE(game->shows("Result"));
  tap(PadPart::start);
  ASSERT_TRUE(game->shows("Replay menu") && choose("Watch from the start") &&
              game->shows("Replay"));
  tap(PadPart::x);
  tap(PadPart::left, 2);
  tap(PadPart::y);
  EXPECT_TRUE(game->says("paused at tick 1\n"));
}

}  // namespace
}  // namespace fracas
