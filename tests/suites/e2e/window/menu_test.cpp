// The ways into a match, and what stands in them.
#include <csignal>
#include <set>
#include <sstream>

#include <gmock/gmock.h>

#include "shared/platform/files.hpp"
#include "tests/suites/e2e/window/desk.hpp"
#include "tests/suites/e2e/window/story.hpp"
#include "tests/support/operator/operator.hpp"
#include "tests/support/private_network.hpp"
#include "tests/support/server.hpp"

namespace fracas {
namespace {

// The programs as if installed there, with an arena whose matches are soon over.
std::filesystem::path install_with_short_arena(const ScratchFolder& prefix) {
  std::filesystem::create_directory(prefix / "bin");
  for (const char* program : {"fracas", "fracas-server"}) {
    std::filesystem::copy(built_program(program), prefix / "bin");
  }
  prefix.write("share/fracas/packs/arena/pack.toml",
               fmt::format("extends = '{}'\n[rules]\ntime_limit = '10 s'\nresults_time = '120 s'\n",
                           (source_folder() / "server/packs/arena").string()));
  std::filesystem::create_directory_symlink(source_folder() / "client/art",
                                            prefix / "share/fracas/art");
  return prefix / "bin/fracas";
}

TEST(FirstStart, LeadsThroughAMatchToItsReplayAndBackIntoIt) {
  const ScratchFolder prefix;
  const Desk desk;
  Game game{desk, {}, install_with_short_arena(prefix)};
  ASSERT_TRUE(game.shows("Title"));
  game.enter("Ada");
  ASSERT_TRUE(game.shows("arena") && game.shows("Results"));
  EXPECT_THAT(bytes_of(desk.settings_file()), HasSubstr(R"(name = "Ada")"));
  EXPECT_THAT(bytes_of(desk.data() / "memory.toml"), HasSubstr("arena/"));
  EXPECT_TRUE(comes_to_pass(desk.data(), {{"type", "join"}, {"actor", "Ada"}}));
  EXPECT_GT(events_like(desk.data(), {{"type", "join"}}).size(), 1) << "there were no bots";

  game.keys({"Escape"});
  ASSERT_TRUE(game.shows("Match menu") && game.choose("Leave"));
  ASSERT_TRUE(game.shows("Title") && game.choose("Replays") && game.shows("Replays"));
  ASSERT_TRUE(game.choose(logs_in(desk.data()).at(0).filename().string()) && game.shows("Replay"));
  game.keys({"comma", "Home", "Right", "period", "period", "comma"});
  ASSERT_TRUE(game.says("paused at tick 302") && game.says("paused at tick 301"));

  game.keys({"Escape"});
  ASSERT_TRUE(game.shows("Replay menu") && game.choose("Take over from here"));
  ASSERT_TRUE(game.shows("Choose a character") && game.says("focus on"));
  game.keys({"Return"});
  ASSERT_TRUE(eventually([&] { return logs_in(desk.data()).size() == 2; }));
  EXPECT_TRUE(game.says("playing a character"));
  // What a bot scored is no personal best.
  remove(desk.data() / "memory.toml");
  ASSERT_TRUE(game.shows("Results"));
  EXPECT_FALSE(exists(desk.data() / "memory.toml"));
}

TEST(LocalMatch, PausesUnderTheMenu) {
  const Desk desk;
  Game game{desk, {"--pack", yard_pack(), "--bots", "0", "--name", "Ada"}};
  ASSERT_TRUE(game.plays("yard"));
  game.keys({"Escape"});
  ASSERT_TRUE(game.says("the match is paused"));
  game.keys({"Escape"});
  ASSERT_TRUE(game.says("the match goes on"));
  game.hold("d");
  EXPECT_TRUE(comes_to_pass(desk.data(), {{"type", "move"}, {"actor", "Ada"}}));
}

TEST(LocalMatch, EndsWithItsWindowEvenIfThatIsKilled) {
  const Desk desk;
  Process game{{built_program("fracas"), "--pack", yard_pack(), "--bots", "0", "--name", "Ada"},
               desk.environment()};
  ASSERT_TRUE(comes_to_pass(desk.data(), {{"type", "join"}}));
  const std::string children = fmt::format("/proc/{0}/task/{0}/children", game.id());
  const int server = std::stoi(run_program({"cat", children}).output);
  game.signal(SIGKILL);
  const std::filesystem::path program = fmt::format("/proc/{}/exe", server);
  EXPECT_TRUE(eventually([&] { return !std::filesystem::exists(program); }));
}

TEST(Hosting, LetsAFriendInUntilTheHostStops) {
  const PrivateNetwork network;
  if (!network) GTEST_SKIP() << PrivateNetwork::refused;
  const Desk desk;
  Game host{desk, {"--name", "Ada"}};
  ASSERT_TRUE(host.shows("Title") && host.choose("Host for friends"));
  ASSERT_TRUE(host.shows("Host for friends") && host.choose("Start hosting"));
  ASSERT_TRUE(host.shows("Invite friends"));
  Game guest{desk, {"127.0.0.2", "--name", "Bo"}};
  ASSERT_TRUE(guest.shows("Lobby"));
  host.keys({"Escape", "Escape"});
  ASSERT_TRUE(host.shows("Match menu") && host.choose("Leave"));
  ASSERT_TRUE(host.shows("End the game for everybody?") && host.choose("End the game", "Right"));
  EXPECT_TRUE(guest.shows("Disconnected"));
}

TEST(Joining, AsksForThePasswordUntilItIsRight) {
  const ScratchFolder folder;
  const auto config = folder.write(
      "server.toml",
      fmt::format("[[room]]\nname = 'den'\npack = '{}'\npassword = 'sesame'\n", yard_pack()));
  const RunningServer server{{"--config", config}};
  const Desk desk;
  Game game{desk, {server.address() + "/den", "--name", "Ada"}};
  ASSERT_TRUE(game.shows("Password"));
  game.type("barley");
  game.hold("Return");  // which must not answer the next question too
  ASSERT_TRUE(game.shows("Password") && game.says("focus on [Password]"));
  game.keys(std::vector<std::string>(8, "End"));  // takes frames enough for a key to repeat
  game.type("sesame");
  game.release("Return");
  game.keys({"Return"});
  ASSERT_TRUE(game.shows("yard"));
  EXPECT_THAT(bytes_of(desk.data() / "memory.toml"), HasSubstr(server.address() + "/den"));
  EXPECT_THAT(game.process().errors(), testing::Not(HasSubstr("sesame")));
  EXPECT_THAT(game.process().errors(),
              testing::Not(testing::ContainsRegex("(Wrong password.*){3}")));
}

TEST(Joining, TakesAMistypedAddressOnceItIsCorrected) {
  const PrivateNetwork network;
  if (!network) GTEST_SKIP() << PrivateNetwork::refused;
  const RunningServer server{{"--pack", yard_pack(), "--bots", "0"}};
  const Desk desk;
  Game game{desk, {"--name", "Ada"}};
  ASSERT_TRUE(game.shows("Title") && game.choose("Join a server") && game.shows("Join a server"));
  game.enter(server.address() + "xyz");
  ASSERT_TRUE(game.says("refused the address"));
  game.keys({"BackSpace", "Return"});
  ASSERT_TRUE(game.says("refused the address"));
  // Away and back, which leaves the field without its caret.
  game.keys({"Down", "Up", "BackSpace", "BackSpace", "Return"});
  EXPECT_TRUE(game.shows("yard"));
}

TEST(Settings, HaveFieldsThatGoOnFromTheirEndHoweverTheyAreReached) {
  const Desk desk;
  Game game{desk, {"--name", "Adx"}};
  const auto is_named = [&](const char* name) {
    return eventually(
        [&] { return bytes_of(desk.settings_file()).find(name) != std::string::npos; });
  };
  ASSERT_TRUE(game.shows("Title") && game.reach("Replays"));
  game.keys({"Right"});
  ASSERT_TRUE(game.choose("Settings", "Right") && game.shows("Settings") && game.reach("Name"));
  game.keys({"BackSpace", "a"});
  EXPECT_TRUE(is_named(R"("Ada")"));
  game.keys({"Return", "Left", "r"});
  EXPECT_TRUE(is_named(R"("Adra")"));
  game.keys({"End", "Down", "Up", "Return", "BackSpace"});
  EXPECT_TRUE(is_named(R"("Adr")"));
  game.keys({"ctrl+a", "z"});
  EXPECT_TRUE(is_named(R"("z")"));
}

TEST(Joining, StopsAtAChangedKeyUntilThePlayerAcceptsIt) {
  RunningServer server{{"--pack", yard_pack(), "--bots", "0"}};
  const Desk desk;
  ASSERT_TRUE((Game{desk, {server.address(), "--name", "Ada"}}.shows("yard")));
  server.stop(SIGTERM);
  for (const auto& entry : std::filesystem::directory_iterator(server.data())) {
    std::filesystem::remove_all(entry);
  }
  server.start();

  Game game{desk, {server.address(), "--name", "Ada"}};
  ASSERT_TRUE(game.shows("This server's key has changed"));
  EXPECT_THAT(events_like(server.data(), {{"type", "join"}}), testing::IsEmpty());
  EXPECT_TRUE(game.choose("Accept the new key", "Left") && game.shows("yard"));
}

TEST(Hosting, TakesAGuestThroughTheLobbyTwoModesAndTheTallyToAKick) {
  const PrivateNetwork network;
  if (!network) GTEST_SKIP() << PrivateNetwork::refused;
  const Desk hosts_desk;
  const Desk guests_desk;
  // Nobody who stands still lasts long in Descent.
  ASSERT_TRUE(write_file(hosts_desk.settings_file(),
                         std::string{frugal_settings} + "mode = 'descent'\nrivals = 0\n"));
  Game host{hosts_desk, {"--name", "Ada"}};
  ASSERT_TRUE(host.shows("Title") && host.choose("Host for friends"));
  ASSERT_TRUE(host.shows("Host for friends") && host.choose("Start hosting"));
  ASSERT_TRUE(host.shows("Invite friends"));
  Game guest{guests_desk, {"127.0.0.2", "--name", "Bo"}};
  ASSERT_TRUE(guest.says("warming up in [descent]"));
  guest.keys({"r"});
  host.keys({"Escape"});
  ASSERT_TRUE(host.shows("Lobby"));
  EXPECT_THAT(host.process().errors(), testing::Not(testing::HasSubstr("countdown")));
  host.keys({"r"});
  ASSERT_TRUE(guest.shows("Countdown") && guest.says("after 1 matches [Bo] has") &&
              guest.shows("Lobby"));

  // From "As it is", two steps back lead past the party to Witch.
  host.keys({"Escape"});
  ASSERT_TRUE(host.shows("Match menu") && host.choose("Match setup") && host.shows("Match setup") &&
              host.says("focus on [Previous]"));
  host.keys({"Return", "Return"});
  for (int row = 0; row < 3; ++row) host.keys({"Down"});
  host.keys({"Right", "Return", "Return"});
  ASSERT_TRUE(host.choose("Apply"));
  ASSERT_TRUE(guest.says("warming up in [witch]") && host.says("warming up in [witch]"));
  guest.keys({"r"});
  host.keys({"r"});
  ASSERT_TRUE(host.says("a match of witch began") && host.says("after 2 matches [Bo] has") &&
              host.shows("Results"));

  host.keys({"Escape"});
  ASSERT_TRUE(host.shows("Match menu") && host.choose("Players") && host.shows("Players") &&
              host.says("focus on [Back]"));
  host.keys({"Up"});
  ASSERT_TRUE(host.choose("Kick", "Right"));
  EXPECT_TRUE(guest.says("You were removed from the room") && guest.shows("Disconnected"));
  EXPECT_THAT(guest.process().errors(), testing::Not(testing::HasSubstr("Reconnecting")));
}

TEST(Party, IsOneClickToAMixOfModes) {
  const Desk desk;
  Game game{desk, {"--name", "Ada"}};
  ASSERT_TRUE(game.shows("Title") && game.choose("Party") && game.says("a match of "));
  ASSERT_TRUE(game.says("playing a character"));
  game.keys({"Escape"});
  ASSERT_TRUE(game.shows("Match menu") && game.reach("Restart"));
  game.keys({"Right"});
  ASSERT_TRUE(game.choose("Skip") && game.says("a match of ") && game.says("began"));
  std::istringstream said{game.process().errors()};
  std::set<std::string> modes;
  for (std::string last, word; said >> word; last = word) {
    if (word == "began") modes.insert(last);
  }
  EXPECT_EQ(modes.size(), 2);
}

TEST(Identity, IsPrintedWithoutADisplayAndStaysTheSame) {
  const ScratchFolder home;
  const auto print = [&] {
    return run_program({built_program("fracas"), "--identity"}, {"HOME=" + home.path().string()})
        .output;
  };
  const std::string identity = print();
  EXPECT_THAT(identity, testing::MatchesRegex("[0-9a-f]{64}\n"));
  EXPECT_EQ(print(), identity);
}

TEST(Results, SaveTheServersLogAmongTheReplays) {
  const ScratchFolder pack;
  pack.write("pack.toml", fmt::format("extends = '{}'\n[rules]\nscore_limit = 3\n"
                                      "results_time = '120 s'\n",
                                      yard_pack()));
  const RunningServer server{{"--pack", pack.path(), "--bots", "0"}};
  const Desk desk;
  Game game{desk, {server.address(), "--name", "Ada"}};
  ASSERT_TRUE(game.says("playing a character"));
  game.keys({"e"});
  ASSERT_TRUE(game.shows("Results") && game.says("focus on [Save replay]"));
  game.keys({"space"});
  ASSERT_TRUE(game.says("Saved among your replays"));
  EXPECT_TRUE(comes_to_pass(desk.data() / "replays", {{"type", "end"}, {"winner", "Ada"}}));
}

TEST(Teams, APlayerChangesSidesAndThenVotesOnTheNextMap) {
  const ScratchFolder pack;
  std::filesystem::copy(yard_pack() + "/yard.tmx", pack.path());
  pack.write("pack.toml",
             fmt::format("extends = '{}'\nname = 'sides'\nmaps.lawn.file = 'yard.tmx'\n"
                         "[rules]\nteams = 2\nscore_limit = 3\nrespawn_delay = 1\n"
                         "results_time = '120 s'\n",
                         yard_pack()));
  const Desk desk;
  Game game{desk, {"--pack", pack.path(), "--bots", "0", "--name", "Ada"}};
  ASSERT_TRUE(game.plays("sides"));
  game.keys({"Escape"});
  ASSERT_TRUE(game.shows("Match menu") && game.choose("Change to Orange team"));
  ASSERT_TRUE(eventually(
      [&] { return events_like(desk.data(), {{"type", "spawn"}, {"actor", "Ada"}}).size() == 2; }));
  game.keys({"e"});
  ASSERT_TRUE(game.shows("Results") && game.says("focus on [lawn]"));
  EXPECT_TRUE(comes_to_pass(desk.data(), {{"type", "end"}, {"team", "2"}}));
  game.keys({"space"});
  EXPECT_TRUE(game.says("the vote for [lawn] counts"));
}

TEST(Settings, ThatNameAnUnknownModeSaySo) {
  const Desk desk;
  ASSERT_TRUE(write_file(desk.settings_file(), std::string{frugal_settings} + "mode = 'wich'"));
  EXPECT_TRUE((Game{desk, {}}.shows("Unknown mode or map")));
}

TEST(Settings, ThatAreDamagedAreReportedAndKept) {
  const Desk desk;
  const std::string damaged = "name = 'Ada\n";
  ASSERT_TRUE(write_file(desk.settings_file(), damaged));
  {
    Game game{desk, {}};
    ASSERT_TRUE(game.shows("Title") && game.choose("Modes") && game.shows("Choose a mode"));
    EXPECT_THAT(game.process().errors(), HasSubstr("settings.toml:1: "));
  }
  EXPECT_EQ(bytes_of(desk.settings_file()), damaged);
}

void expect_refusal(const Arguments& arguments, const Arguments& environment,
                    const std::string& cause) {
  expect_one_line(run_program(command_of("fracas", arguments), environment), 1, cause);
}

TEST(BadInput, GivesOneLineThatNamesTheCause) {
  const Desk desk;
  expect_refusal({}, {}, "no display");
  expect_refusal({"localhost:99999"}, desk.environment(), "99999");

  const ScratchFolder folder;
  const auto log = folder.write("notes.fracaslog", "not a log");
  expect_refusal({log}, desk.environment(), "notes.fracaslog");
  folder.write("pack.toml", "extends = 'arena'\n[rules]\ntime_limt = 3\n");
  expect_refusal({"--pack", folder.path()}, desk.environment(), "time_limt");

  RunningServer server{{"--pack", yard_pack()}};
  expect_refusal({server.address() + "/attic"}, desk.environment(), "yard");
  server.stop(SIGTERM);
  expect_refusal({server.address()}, desk.environment(), server.address());
}

TEST(BadInput, InTheCallGivesStatusTwo) {
  EXPECT_EQ(run_program({built_program("fracas"), "--pack", "arena", "localhost"}).status, 2);
  EXPECT_THAT(run_program({built_program("fracas"), "--help"}).output, HasSubstr("Examples:"));
}

}  // namespace
}  // namespace fracas
