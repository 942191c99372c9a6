#include <csignal>

#include <gmock/gmock.h>

#include "proto/admin.pb.h"
#include "shared/wire/user_role.hpp"
#include "tests/suites/e2e/network/remote_admin.hpp"

namespace fracas {
namespace {

using Request = proto::admin::Request;

struct Command {
  Request::Command code;
  Arguments words;
  UserRole needs;
};

// The last ends the server.
std::vector<Command> all_commands() {
  return {{Request::LEADERBOARD, {"leaderboard"}, UserRole::member},
          {Request::RECORDS, {"records"}, UserRole::member},
          {Request::SERVER_STATUS, {"status"}, UserRole::moderator},
          {Request::PLAYERS, {"players"}, UserRole::moderator},
          {Request::MATCHES, {"matches"}, UserRole::moderator},
          {Request::TALLY, {"tally"}, UserRole::moderator},
          {Request::BANS, {"bans"}, UserRole::moderator},
          {Request::SAY, {"say", "hello"}, UserRole::moderator},
          {Request::MUTE, {"mute", "Bo"}, UserRole::moderator},
          {Request::UNMUTE, {"unmute", "Bo"}, UserRole::moderator},
          {Request::TEAM, {"team", "Bo", "2"}, UserRole::moderator},
          {Request::MAP, {"map", "keep"}, UserRole::moderator},
          {Request::SET, {"set", "--score-limit", "9"}, UserRole::moderator},
          {Request::START, {"start"}, UserRole::moderator},
          {Request::PAUSE, {"pause"}, UserRole::moderator},
          {Request::RESUME, {"resume"}, UserRole::moderator},
          {Request::RESTART, {"restart"}, UserRole::moderator},
          {Request::SKIP, {"skip"}, UserRole::moderator},
          {Request::RESET_TALLY, {"reset-tally"}, UserRole::moderator},
          {Request::KICK, {"kick", "Bo"}, UserRole::moderator},
          {Request::BAN, {"ban", "Bo"}, UserRole::moderator},
          {Request::UNBAN, {"unban", "Bo"}, UserRole::moderator},
          {Request::GRANT, {"grant", "Bo", "admin"}, UserRole::admin},
          {Request::ROLES, {"roles"}, UserRole::admin},
          {Request::REVOKE, {"revoke", "Bo"}, UserRole::admin},
          {Request::OPEN, {"open", "duel"}, UserRole::admin},
          {Request::CLOSE, {"close", "duel"}, UserRole::admin},
          {Request::FILES, {"files"}, UserRole::admin},
          {Request::INVITE, {"invite", "--new"}, UserRole::admin},
          {Request::RELOAD, {"reload"}, UserRole::admin},
          {Request::WATCH, {"watch"}, UserRole::admin},
          {Request::DRAIN, {"drain"}, UserRole::admin}};
}

class Roles : public testing::Test {
 protected:
  void grant(UserRole role) const {
    if (role != UserRole::none) {
      ASSERT_EQ(server.admin({"grant", user.identity(), std::string{name_of(role)}}).status, 0);
    }
  }
  // What the game is told of it; empty if nothing.
  std::string answer_in_game(Link& link, const Request& request) {
    const auto before = link.chat_lines().empty() ? 0 : link.chat_lines().back().number;
    link.command(request);
    EXPECT_TRUE(players.until(
        [&] { return !link.chat_lines().empty() && link.chat_lines().back().number > before; }));
    return link.chat_lines().back().text;
  }

  RunningServer server{{"--pack=arena-teams", "--start=ready"}};
  RemoteUser user;
  Players players;
};

class EachRole : public Roles, public testing::WithParamInterface<UserRole> {};
INSTANTIATE_TEST_SUITE_P(Role, EachRole,
                         testing::Values(UserRole::none, UserRole::member, UserRole::moderator,
                                         UserRole::admin));

TEST_P(EachRole, MayGiveItsOwnCommandsFromAfarAndNoOthers) {
  ASSERT_EQ(all_commands().size(), Request::Command_MAX) << "a command is not tried here";
  grant(GetParam());
  players.join(server.address(), {.name = "Bo"});
  for (const auto& [code, words, needs] : all_commands()) {
    SCOPED_TRACE(words.front());
    if (GetParam() < needs) {
      expect_one_line(user.admin(server, words), 1,
                      fmt::format("takes the role {}", name_of(needs)));
    } else if (code == Request::WATCH) {
      EXPECT_TRUE(has_begun_watching(
          Process{RemoteUser::admin_command(server, words), user.environment()}));
    } else {
      const Finished done = user.admin(server, words);
      EXPECT_EQ(done.status, 0) << done.errors;
    }
  }
  // Nothing was done that was refused, and all that was done names who did it.
  if (GetParam() != UserRole::admin) server.stop(SIGTERM);
  ASSERT_EQ(server.process().wait(), 0);
  const bool has_acted =
      server.process().errors().find("admin by " + user.identity()) != std::string::npos;
  EXPECT_EQ(has_acted, GetParam() >= UserRole::moderator);
}

TEST_P(EachRole, IsRefusedInTheGameWhatItIsRefusedFromAfar) {
  grant(GetParam());
  for (const auto& [code, words, needs] : all_commands()) {
    if (GetParam() >= needs || code == Request::LEADERBOARD || code == Request::RECORDS) continue;
    // A seat each time, as one may give only so many commands.
    Link& link = players.join(server.address(), {.name = "Ada"}, user.game_identity).link();
    Request request;
    request.set_command(code);
    EXPECT_THAT(answer_in_game(link, request), HasSubstr("takes the role")) << words.front();
    link.leave();
  }
  Link& link = players.join(server.address(), {.name = "Ada"}, user.game_identity).link();
  Request request;
  request.set_command(Request::LEADERBOARD);
  link.command(request);
  EXPECT_TRUE(players.until([&] {
    return link.bulletin().leaders && link.moderates() == (GetParam() >= UserRole::moderator);
  }));
}

TEST_F(Roles, AModeratorCannotReachFilesAddressesOrTheirBetters) {
  grant(UserRole::moderator);
  const RemoteUser boss;
  players.join(server.address(), {.name = "Boss"}, boss.game_identity);
  ASSERT_EQ(server.admin({"grant", "Boss", "admin"}).status, 0);
  for (const Arguments& words :
       std::vector<Arguments>{{"kick", "Boss"},
                              {"mute", "Boss"},
                              {"ban", boss.identity()},
                              {"ban", "0.0.0.0/0"},
                              {"set", "--pack", "/etc"},
                              {"set", "--pack", "arena", "--map", "../x.tmx"},
                              {"set", "--playlist", "[{pack='./x'}]"}}) {
    expect_one_line(user.admin(server, words), 1, "only an admin");
  }
  players.join(server.address(), {.name = "Bo"});
  EXPECT_THAT(user.admin(server, {"players"}).output,
              AllOf(HasSubstr("Bo"), Not(HasSubstr("127.0.0.1"))));
  EXPECT_THAT(user.admin(server, {"ban", "Bo", "--with-address"}).output,
              AllOf(HasSubstr("dismissed 1"), Not(HasSubstr("127.0.0.1"))));
  EXPECT_THAT(user.admin(server, {"bans"}).output,
              AllOf(HasSubstr("Bo"), Not(HasSubstr("127.0.0.1"))));
}

TEST_F(Roles, OutliveAKillAndEndTheMomentThatTheyAreRevoked) {
  grant(UserRole::admin);
  server.stop(SIGKILL);
  server.start();
  Link& link = players.join(server.address(), {.name = "Ada"}, user.game_identity).link();
  ASSERT_TRUE(players.until([&] { return link.moderates(); }));
  Process watch{RemoteUser::admin_command(server, {"watch"}), user.environment()};
  ASSERT_TRUE(has_begun_watching(watch));
  ASSERT_EQ(server.admin({"revoke", "Ada"}).status, 0);
  EXPECT_EQ(watch.wait(), 1);
  EXPECT_THAT(watch.errors(), HasSubstr("takes the role admin"));
  EXPECT_EQ(user.admin(server, {"status"}).status, 1);
  EXPECT_TRUE(players.until([&] { return !link.moderates(); }));
  EXPECT_EQ(admin_json(server, {"roles"})["roles"], Json::array());
}

TEST_F(Roles, ABanFromTheGameSparesThoseWhoShareTheAddress) {
  grant(UserRole::moderator);
  Link& host = players.join(server.address(), {.name = "Ada"}, user.game_identity).link();
  const Connection& neighbour = players.join(server.address(), {.name = "Bo"});
  const Connection& griefer = players.join(server.address(), {.name = "0.0.0.0/0"});
  Request request;
  request.set_command(Request::BAN);
  request.set_player(number_of(griefer.link().player()));
  request.set_with_own_address(true);
  EXPECT_EQ(answer_in_game(host, request), "Ada banned 0.0.0.0/0.");
  EXPECT_TRUE(
      players.until([&] { return refusal_of(griefer) == RefusalReason::banned_from_room; }));
  EXPECT_TRUE(players.keeps_playing(neighbour));
}

TEST_F(Roles, ARemoteCommandIsNotSentToAServerWithAnotherKey) {
  grant(UserRole::admin);
  ASSERT_EQ(user.admin(server, {"status"}).status, 0);
  server.stop(SIGTERM);
  remove(server.data() / "server.key");
  server.start();
  expect_one_line(user.admin(server, {"say", "secret"}), 1, "another key");
  EXPECT_THAT(server.process().errors(), Not(HasSubstr("secret")));
}

TEST_F(Roles, ARemoteReplyMayBeLargerThanAStreamsQueue) {
  grant(UserRole::admin);
  server.stop(SIGTERM);
  ASSERT_EQ(run_program({"sqlite3", server.data() / "store.sqlite",
                         "WITH n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 50000) "
                         "INSERT INTO roles SELECT printf('%064x', i), 'x', 'member' FROM n"})
                .status,
            0);
  server.start();
  EXPECT_EQ(std::ranges::count(user.admin(server, {"roles"}).output, '\n'), 50'002);
}

}  // namespace
}  // namespace fracas
