#include <csignal>

#include <gmock/gmock.h>

#include "tests/support/loopback/players.hpp"
#include "tests/support/operator/operator.hpp"

namespace fracas {
namespace {

class DownloadedChat : public testing::Test {
 protected:
  Link& join(const std::string& name, bool spectate = false) {
    const Identity& identity = identities.try_emplace(name, Identity::throw_away()).first->second;
    Link& link = players
                     .join(server.address(),
                           {.name = name, .password = "sesame", .spectate = spectate}, identity)
                     .link();
    EXPECT_TRUE(players.until([&] { return spectate || link.room_phase() == Phase::playing; }));
    return link;
  }

  void say(Link& link, const std::string& text) {
    const std::size_t before = link.chat_lines().size();
    link.chat(text, false);
    ASSERT_TRUE(players.until([&] { return link.chat_lines().size() > before; }));
  }

  void leave(Link& link) {
    link.leave();
    ASSERT_TRUE(server.says("left"));
  }

  std::vector<std::string> chat_saved_by(Link& link) {
    link.request_log();
    std::optional<Result<DownloadedLog>> log;
    EXPECT_TRUE(players.until([&] { return (log = link.take_log()).has_value(); }));
    const std::string file = folder.write("saved.fracaslog", log.value().value().bytes);
    EXPECT_THAT(replay_output({"verify", file}), HasSubstr("Verified"));
    std::istringstream lines{replay_output({"events", file, "--json", "--type=chat"})};
    std::vector<std::string> chat;
    for (std::string line; std::getline(lines, line);) chat.push_back(Json::parse(line)["text"]);
    return chat;
  }

  RunningServer server{{"--pack=trail"}, {"FRACAS_PASSWORD=sesame"}};
  std::map<std::string, Identity> identities;
  Players players;
  ScratchFolder folder;
};

TEST_F(DownloadedChat, IsNoneForSomebodyWhoCameAfterTheMatch) {
  Link& alice = join("Alice");
  say(alice, "my secret");
  leave(alice);
  ASSERT_TRUE(server.says("saved"));
  EXPECT_THAT(chat_saved_by(join("Eve", true)), testing::IsEmpty());
  EXPECT_THAT(chat_saved_by(join("Alice")), testing::ElementsAre("my secret"));
}

TEST_F(DownloadedChat, IsWhatEachWasThereToHear) {
  Link& alice = join("Alice");
  say(alice, "hello");
  Link& eve = join("Eve", true);
  say(alice, "hello");
  leave(eve);
  say(alice, "she is gone");
  Link& eve_again = join("Eve", true);
  say(alice, "welcome back");
  ASSERT_EQ(server.admin({"map", "glade"}).status, 0);
  EXPECT_THAT(chat_saved_by(eve_again), testing::ElementsAre("hello", "welcome back"));
  EXPECT_EQ(chat_saved_by(alice).size(), 4);
}

TEST_F(DownloadedChat, HasNothingFromBeforeARestartForANewcomer) {
  Link& alice = join("Alice");
  say(alice, "my secret");
  server.stop(SIGTERM);
  server.start();
  Link& eve = join("Eve", true);
  ASSERT_EQ(server.admin({"map", "glade"}).status, 0);
  EXPECT_THAT(chat_saved_by(eve), testing::IsEmpty());
}

}  // namespace
}  // namespace fracas
