#include <future>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "proto/admin.pb.h"
#include "server/ops/admin/socket.hpp"
#include "server/ops/admin/table.hpp"
#include "server/ops/admin/targets.hpp"
#include "tests/support/process.hpp"

namespace fracas {
namespace {

void echo(const Result<std::string>& request, const Responder& respond) {
  respond(request.value(), false);
  respond(std::string(1 << 20, '!'), true);
}

Result<std::string> ping(const std::filesystem::path& data) {
  std::string reply;
  const auto take = [&](std::string_view bytes) { return (reply += bytes).size() < (1 << 20) + 4; };
  return ask_server(data, "ping", take).map([&] { return reply; });
}

TEST(AdminSocket, AnswersInAFolderOfAnyDepthAndIsClosedToOthers) {
  const ScratchFolder scratch;
  const auto data = scratch / std::string(200, 'd');
  create_directory(data);
  EXPECT_FALSE(has_running_server(data));
  Loop loop;
  const auto listener = listen_for_admin(loop, data, echo).value();
  using std::filesystem::perms;
  EXPECT_EQ(status(data / admin_socket_name).permissions(), perms::owner_read | perms::owner_write);

  auto reply = std::async(std::launch::async, [&] { return ping(data); });
  ASSERT_TRUE(eventually([&] {
    loop.poll(std::chrono::seconds{1});
    return reply.wait_for(std::chrono::seconds{0}) == std::future_status::ready;
  }));
  EXPECT_EQ(reply.get().value(), "ping" + std::string(1 << 20, '!'));
}

TEST(AdminSocket, DeadServersSocketIsNoServerAndNoObstacle) {
  const ScratchFolder data;
  Loop loop;
  ASSERT_TRUE(listen_for_admin(loop, data.path(), echo));
  EXPECT_THAT(ping(data.path()).error().message, testing::HasSubstr("no server is running"));
  const auto listener = listen_for_admin(loop, data.path(), echo);
  EXPECT_TRUE(has_running_server(data.path()));
}

TEST(AdminTable, ColumnsLineUpInAnyScript) {
  proto::admin::Bans bans;
  EXPECT_EQ(reply_as_table(bans), "no bans\n");
  EXPECT_EQ(reply_as_json(bans), "{\"bans\":[]}\n");
  bans.add_bans()->set_name("你好吗");
  bans.add_bans()->set_identity(std::string(64, 'a'));
  EXPECT_EQ(reply_as_table(bans),
            "ID  NAME    ADDRESS  IDENTITY          SINCE  UNTIL  REASON  ROOM\n"
            "0   你好吗  -        -                 -      -      -       -\n"
            "0   -       -        aaaaaaaaaaaaaaaa  -      -      -       -\n");
}

TEST(AdminTargets, NeverChoosesBetweenTwoPlayersNorSuggestsOne) {
  const std::vector<Person> people{{"a", {.name = "Ada", .identity = sha256("1")}},
                                   {"b", {.name = "Ada", .identity = sha256("2")}}};
  EXPECT_THAT(find_user(people, "Ada").error().message, testing::HasSubstr("2 players"));
  EXPECT_THAT(find_user(people, "Adda").error().message, testing::Not(testing::HasSubstr("Ada")));
  const std::string identity = to_hex(sha256("2"));
  EXPECT_EQ(find_user(people, identity.substr(0, short_identity_length)).value().at(0).room, "b");
  EXPECT_FALSE(find_user(people, identity.substr(0, 1)));
}

TEST(AdminTargets, OneUsersWindowsAreOneTargetAndThePresentComeFirst) {
  const std::vector<Person> people{{"a", {.name = "Ada", .identity = sha256("1")}, WallTime{}},
                                   {"a", {.name = "Eve", .identity = sha256("2")}},
                                   {"b", {.name = "Ada", .identity = sha256("2")}}};
  EXPECT_THAT(
      find_user(people, "Ada").value(),
      testing::ElementsAre(testing::Field(&Person::room, "b"), testing::Field(&Person::room, "a")));
}

TEST(AdminTargets, SpanNeedsAUnitAndHasALimit) {
  EXPECT_EQ(parse_span("90s"), std::chrono::seconds{90});
  EXPECT_EQ(parse_span("1h"), std::chrono::seconds{3600});
  EXPECT_EQ(parse_span("2w"), std::chrono::days{14});
  for (const char* text : {"", "1", "h", "0h", "-1h", "1.5h", "1 h", "1y", "4000000000w"}) {
    EXPECT_FALSE(parse_span(text)) << text;
  }
}

}  // namespace
}  // namespace fracas
