// Learning the game, and being somebody in it.
#include <gmock/gmock.h>

#include "shared/base/appearance.hpp"
#include "shared/record/match_log.hpp"
#include "tests/suites/e2e/window/desk.hpp"
#include "tests/suites/e2e/window/story.hpp"
#include "tests/support/operator/operator.hpp"

namespace fracas {
namespace {

// The first player's, in the last view of the only log.
logfile::Persona logged_persona(const Desk& desk) {
  logfile::Persona persona;
  const auto logs = logs_in(desk.data());
  if (logs.empty()) return persona;
  const auto log = MatchLog::open(logs.front());
  if (!log) return persona;
  for (logfile::Cursor cursor = log->cursor(); cursor.advance();) {
    if (!cursor.entry().view.scores.empty()) persona = cursor.entry().view.scores.front().persona;
  }
  return persona;
}

TEST(Tutorial, IsOnTheTitleScreenAndBeginsWithoutACountdown) {
  const Desk desk;
  Game game{desk, {"--name", "Ada"}};
  ASSERT_TRUE(game.shows("Title") && game.choose("Tutorial", "Right") && game.shows("Lesson 1"));
  EXPECT_THAT(game.process().errors(), testing::Not(testing::HasSubstr("countdown")));
  game.hold("d");
  EXPECT_TRUE(game.shows("Lesson 2"));
  EXPECT_EQ(events_like(desk.data(), {{"type", "join"}}).size(), 1) << "there were bots";
}

TEST(Tutorial, LeadsOnToAMatchAndLeavesNoScore) {
  const ScratchFolder pack;
  pack.write("pack.toml", "extends = 'tutorial'\nname = 'tutorial'\nscript = 'short.lua'\n");
  pack.write("short.lua", "function on_pick(match) match:finish('won') end\n");
  const Desk desk;
  Game game{desk, {"--pack", pack.path(), "--bots", "0", "--name", "Ada"}};
  ASSERT_TRUE(game.plays("tutorial"));
  game.keys({"e"});
  ASSERT_TRUE(game.shows("Tutorial done") && game.choose("Play a match") && game.shows("arena"));
  EXPECT_FALSE(exists(desk.data() / "memory.toml"));
}

TEST(Character, IsChosenOnTheTitleScreenChangedInAMatchAndEmotesThere) {
  const Desk desk;
  Game game{desk, {"--name", "Ada"}};
  ASSERT_TRUE(game.shows("Title") && game.choose("Character", "Left"));
  ASSERT_TRUE(game.shows("Your character") && game.choose("rabbit", "Right"));
  game.keys({"Escape"});
  ASSERT_TRUE(game.shows("Title") && game.choose("Tutorial", "Right") && game.shows("Lesson 1"));
  EXPECT_THAT(bytes_of(desk.settings_file()), testing::HasSubstr(R"(character = "rabbit")"));
  const auto is_logged_as = [&](Species species) {
    return eventually(
        [&] { return appearance_from(logged_persona(desk).appearance).species == species; });
  };
  EXPECT_TRUE(is_logged_as(Species::rabbit));

  game.keys({"Escape"});
  ASSERT_TRUE(game.shows("Match menu") && game.reach("Settings"));
  game.keys({"Right"});
  ASSERT_TRUE(game.choose("Your character") && game.shows("Your character"));
  ASSERT_TRUE(game.choose("frog", "Right"));
  game.keys({"Escape", "Escape"});
  EXPECT_TRUE(is_logged_as(Species::frog));

  game.hold("c");
  ASSERT_TRUE(game.shows("Emotes"));
  game.keys({"d"});
  game.release("c");
  EXPECT_TRUE(eventually([&] { return emote_from(logged_persona(desk).emote) == Emote::yes; }));
  EXPECT_THAT(events_like(desk.data(), {{"move", "[1,0]"}}), testing::IsEmpty());
}

}  // namespace
}  // namespace fracas
