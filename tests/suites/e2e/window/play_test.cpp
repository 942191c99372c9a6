// People at real windows, on a real server.
#include <csignal>

#include <SFML/Config.hpp>
#include <gmock/gmock.h>

#include "tests/suites/e2e/window/desk.hpp"
#include "tests/suites/e2e/window/story.hpp"
#include "tests/support/folders.hpp"
#include "tests/support/server.hpp"

namespace fracas {
namespace {

class InTheYard : public testing::Test {
 protected:
  bool logs(const Fields& event) const { return comes_to_pass(server.data(), event); }
  bool moves(const std::string& direction) const {
    return logs({{"type", "move"}, {"actor", "Ada"}, {"move", direction}});
  }

  // The last move is a stop, and has been for a second.
  bool comes_to_rest() const {
    return eventually([&] {
      const int ticks = ticks_logged(server.data());
      const Fields last = events_like(server.data(), {{"type", "move"}}).back();
      return last.at("move") == "[0,0]" && std::stoi(last.at("tick")) + 60 < ticks;
    });
  }

  void SetUp() override { ASSERT_TRUE(ada.plays("yard")); }

  RunningServer server{{"--pack", yard_pack(), "--bots", "0"}};
  Desk desk;
  Game ada{desk, {server.address(), "--name", "Ada"}};
};

TEST_F(InTheYard, KeysAndButtonsLeaveTheirEventsAndEffectsInTheLog) {
  ada.keys({"d"});
  EXPECT_TRUE(moves("[1,0]"));
  ada.click(320, 40);
  EXPECT_TRUE(logs({{"type", "attack"}, {"actor", "Ada"}, {"skill", "bolt"}}));
  EXPECT_TRUE(logs({{"type", "hit"}, {"actor", "Ada"}, {"target", "dummy"}, {"skill", "bolt"}}));
  ada.click(320, 40, 3);
  EXPECT_TRUE(logs({{"type", "hit"}, {"actor", "Ada"}, {"skill", "whirlwind"}}));
  ada.keys({"e"});
  EXPECT_TRUE(logs({{"type", "pick"}, {"actor", "Ada"}}));
  EXPECT_TRUE(logs({{"type", "collect"}, {"actor", "Ada"}, {"item", "shell"}}));

  EXPECT_GT(logged_x_of(server.data(), "Ada"), 320);
  ASSERT_EQ(server.stop(SIGTERM), 0);
  EXPECT_EQ(run_program({built_program("fracas-replay"), "verify", server.logs().back()}).status,
            0);
}

TEST_F(InTheYard, AHeldKeyLetsGoWhenTheWindowLosesTheFocus) {
  ada.hold("d");
  ASSERT_TRUE(moves("[1,0]"));
  const Game takes_the_focus{desk, {}};
  EXPECT_TRUE(comes_to_rest());
}

TEST_F(InTheYard, AFrozenClientsCharacterStops) {
  ada.hold("d");
  ASSERT_TRUE(moves("[1,0]"));
  ada.process().signal(SIGSTOP);
  EXPECT_TRUE(comes_to_rest());
}

TEST_F(InTheYard, AFrenchKeyboardHasTheArrowsAndWithScancodesTheSamePlaces) {
  desk.plug_in_keyboard("pc+fr");
  ada.keys({"Right"});
  EXPECT_TRUE(moves("[1,0]"));
  // On it, Z is where W is on an American one.
  ada.keys({SFML_VERSION_MINOR >= 6 ? "z" : "Up"});
  EXPECT_TRUE(moves("[0,-1]"));
}

TEST_F(InTheYard, AKeyIsReboundFromWithinTheMatch) {
  ada.keys({"Escape"});
  ASSERT_TRUE(ada.shows("Match menu") && ada.choose("Settings") && ada.shows("Settings"));
  ASSERT_TRUE(ada.choose("Keys and mouse", "Right"));
  ada.keys({"Down"});
  ASSERT_TRUE(ada.choose("Left 1"));
  ada.keys({"h", "Escape", "Escape", "h"});
  EXPECT_TRUE(moves("[-1,0]"));
  EXPECT_THAT(bytes_of(desk.settings_file()), testing::HasSubstr(R"(left = [ "H")"));
}

TEST_F(InTheYard, ASecondWindowJoinsByAddressAndReadsChineseChat) {
  desk.plug_in_keyboard("pc+us",
                        "key <AE11> {[U4F60]}; key <AE12> {[U597D]}; key <TLDE> {[U5417]};");
  Game bo{desk, {"--name", "Bo"}};
  ASSERT_TRUE(bo.shows("Title") && bo.choose("Join a server") && bo.shows("Join a server"));
  bo.enter(server.address());
  ASSERT_TRUE(bo.shows("yard"));
  EXPECT_TRUE(logs({{"type", "join"}, {"actor", "Bo"}}));

  ada.keys({"Return"});
  ada.type("never sent");
  ada.keys({"--delay=0", "Escape", "Return"});  // with no frame between them
  ada.type("你好吗");
  ada.keys({"BackSpace", "Return"});
  EXPECT_TRUE(bo.says("chat from [Ada]: [你好]"));
  EXPECT_TRUE(bo.says("drawing the glyph for U+4F60") && bo.says("drawing the glyph for U+597D"));
  EXPECT_THAT(bo.process().errors(), testing::Not(testing::HasSubstr("never sent")));

  EXPECT_THAT(events_like(server.data(), {{"type", "move"}}),
              testing::Each(testing::Contains(testing::Pair("move", "[0,0]"))))
      << "typing moved a character";
  ada.keys({"a"});
  EXPECT_TRUE(moves("[-1,0]"));
}

TEST_F(InTheYard, AMutedPlayersChatIsHidden) {
  Game bo{desk, {server.address(), "--name", "Bo"}};
  ASSERT_TRUE(bo.says("playing a character"));
  bo.keys({"Return"});
  bo.enter("hello");
  ASSERT_TRUE(ada.says("chat from [Bo]: [hello]"));
  ada.keys({"Escape"});
  ASSERT_TRUE(ada.shows("Match menu") && ada.choose("Players") && ada.shows("Players"));
  ASSERT_TRUE(ada.choose("Mute", "Up"));
  ada.keys({"Escape", "Escape"});
  ASSERT_TRUE(ada.shows("Match menu"));

  // It holds when they leave and come back to another match.
  ASSERT_EQ(server.admin({"kick", "Bo"}).status, 0);
  ASSERT_EQ(server.admin({"map", "yard"}).status, 0);
  Game again{desk, {server.address(), "--name", "Bob"}};
  ASSERT_TRUE(again.says("playing a character"));
  again.keys({"Return"});
  again.enter("noise");
  ASSERT_TRUE(again.says("chat from [Bob]: [noise]"));
  ada.keys({"Return"});
  ada.enter("peace");
  ASSERT_TRUE(ada.says("chat from [Ada]: [peace]"));
  EXPECT_THAT(ada.process().errors(), testing::Not(testing::HasSubstr("noise")));
}

TEST_F(InTheYard, AnEmojiPastedIntoChatStaysWhatItIs) {
  const ScratchFolder folder;
  const Process clipboard{
      {"xclip", "-quiet", "-selection", "clipboard", folder.write("text", "a😀")},
      desk.environment()};
  ASSERT_TRUE(eventually([&] { return !clipboard.errors().empty(); }));
  ada.keys({"Return"});
  ASSERT_TRUE(ada.says("focus on [Message]"));
  ada.keys({"ctrl+v", "ctrl+a", "ctrl+c", "End", "ctrl+v", "Return"});
  EXPECT_TRUE(logs({{"type", "chat"}, {"text", "a😀a😀"}}));
}

TEST(Idle, AKeyBringsAPlayerBackToARoomThatSlept) {
  const RunningServer server{{"--pack", yard_pack(), "--idle-seconds=1"}};
  const Desk desk;
  Game ada{desk, {server.address(), "--name", "Ada"}};
  ASSERT_TRUE(ada.shows("Idle"));
  ada.keys({"x"});
  EXPECT_TRUE(ada.says("playing a character"));
}

TEST_F(InTheYard, ChatTakesPaste) {
  ada.keys({"Return"});
  ada.type("ha ");
  ada.keys({"ctrl+a", "ctrl+c", "End", "ctrl+v", "exclam", "Return"});
  EXPECT_TRUE(ada.says("chat from [Ada]: [ha ha !]"));
}

TEST_F(InTheYard, ThePlayerSpectatesAndComesBack) {
  ada.keys({"Escape"});
  ASSERT_TRUE(ada.shows("Match menu") && ada.choose("Spectate") && ada.shows("Watching"));
  EXPECT_TRUE(logs({{"type", "leave"}, {"actor", "Ada"}}));
  ada.keys({"Escape"});
  ASSERT_TRUE(ada.shows("Match menu") && ada.choose("Join the match"));
  EXPECT_TRUE(
      eventually([&] { return events_like(server.data(), {{"type", "join"}}).size() == 2; }));
}

TEST_F(InTheYard, PlayGoesOnAfterTheServerIsKilledAndRestarted) {
  ASSERT_TRUE(logs({{"type", "join"}, {"actor", "Ada"}}));
  server.stop(SIGKILL);
  ASSERT_TRUE(ada.shows("Reconnecting"));
  server.start();
  ada.hold("a");
  EXPECT_TRUE(moves("[-1,0]"));
  EXPECT_THAT(events_like(server.data(), {{"type", "join"}}), testing::SizeIs(1));
}

TEST_F(InTheYard, AKickedPlayerIsToldWhy) {
  EXPECT_EQ(server.admin({"ban", "Ada", "--for", "1h", "--reason", "too loud"}).status, 0);
  EXPECT_TRUE(ada.says("too loud") && ada.shows("Disconnected"));
}

}  // namespace
}  // namespace fracas
