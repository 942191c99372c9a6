#include "server/net/host.hpp"

#include <gmock/gmock.h>

#include "client/connection/server_query.hpp"
#include "tests/support/loopback/players.hpp"
#include "tests/support/loopback/test_host.hpp"
#include "tests/support/process.hpp"

namespace fracas {
namespace {

using testing::HasSubstr;

bool has_heard(const Connection& player, std::string_view text) {
  const auto& lines = player.link().chat_lines();
  return std::ranges::find(lines, text, &ChatLine::text) != lines.end();
}

TEST(Host, PlayersReachTheRoomTheyNameOrElseTheFirst) {
  const TestHost host{{.rooms = {test_room("red"), test_room("blue")}}};
  Players players;
  EXPECT_EQ(players.join(host.address() + "/blue").link().room(), "blue");
  EXPECT_EQ(players.join(host.address()).link().room(), "red");
  const Connection& lost = players.join(host.address() + "/green");
  EXPECT_EQ(refusal_of(lost), RefusalReason::no_such_room);
  EXPECT_THAT(lost.link().ending().words, HasSubstr("red, blue"));
  EXPECT_EQ(host.occupants("red").size(), 1);
  EXPECT_EQ(host.occupants("blue").size(), 1);
}

TEST(Host, RoomsOpenAndCloseWhileOthersPlay) {
  const TestHost host;
  Players players;
  const Connection& stayer = players.join(host.address());
  ASSERT_TRUE(host.open(test_room("extra")));
  EXPECT_THAT(host.open(test_room("extra")).error().message, HasSubstr("already"));
  const Connection& visitor = players.join(host.address() + "/extra");
  ASSERT_TRUE(is_playing(visitor));

  EXPECT_TRUE(host->close_room("extra", {RefusalReason::room_closed}));
  EXPECT_FALSE(host->close_room("extra", {}));
  EXPECT_FALSE(host->with_room("extra", [](Room&) {}));
  EXPECT_TRUE(players.until([&] { return refusal_of(visitor) == RefusalReason::room_closed; }));
  EXPECT_TRUE(players.keeps_playing(stayer));
  EXPECT_EQ(host->stats().streams.connections, 1);
}

TEST(Host, WhatAVisitDoesReachesThePlayers) {
  const TestHost host;
  Players players;
  const Connection& player = players.join(host.address());
  host->with_each_room([](Room& room) { room.say("Lunch at noon"); });
  EXPECT_TRUE(players.until([&] { return has_heard(player, "Lunch at noon"); }));
}

TEST(Host, AnswersQueriesAndGivesStatsWhileARoomIsStuck) {
  const TestHost host{{.policy = {.name = "Attic\x1b[2J"}}};
  Players players;
  players.join(host.address());
  host->with_room("hall", [&](Room&) {
    ServerQuery query{players.network(), ServerAddress{"127.0.0.1", host.port()}};
    const auto answer = [&] { return query.update(std::chrono::steady_clock::now()); };
    ASSERT_TRUE(eventually([&] { return answer().has_value(); }));
    const ServerInfo info = answer()->value();
    EXPECT_THAT(info.name, testing::AllOf(HasSubstr("Attic"), testing::Not(HasSubstr("\x1b"))));
    EXPECT_GT(info.ping.count(), 0);
    ASSERT_EQ(info.rooms.size(), 1);
    EXPECT_EQ(info.rooms[0].people, 1);
    EXPECT_TRUE(eventually([&] { return host->stats().ticks.overdue > Ticks{10}; }));
  });
}

TEST(Host, SleepsOnceTheLastPlayerHasLeft) {
  const TestHost host;
  Players players;
  Connection& player = players.join(host.address());
  ASSERT_TRUE(players.until([&] { return host->stats().datagrams.sent.count > 10; }));
  EXPECT_EQ(host->stats().ticks.awake_rooms, 1);
  player.link().leave();
  EXPECT_TRUE(players.until([&] {
    const HostStats stats = host->stats();
    return stats.ticks.awake_rooms + stats.streams.connections + stats.streams.handshakes == 0;
  }));
}

TEST(Host, StopTellsEveryoneWhy) {
  const TestHost host;
  Players players;
  const Connection& player = players.join(host.address());
  host->stop({RefusalReason::room_closed, "Back tomorrow"});
  ASSERT_TRUE(players.until([&] { return refusal_of(player).has_value(); }));
  EXPECT_THAT(player.link().ending().words, HasSubstr("Back tomorrow"));
  EXPECT_FALSE(host.open(test_room("late")));
}

TEST(Host, AdmissionSeesWhoAsksAndFromWhere) {
  const Identity banned = Identity::throw_away();
  const Admission admission = [&](const Digest& identity, const IpAddress& ip,
                                  const std::string& room) {
    return room == "hall" && identity == banned.fingerprint()
               ? std::optional{Refusal{RefusalReason::banned, to_string(ip)}}
               : std::nullopt;
  };
  const TestHost host{{.policy = {.admission = admission}}};
  Players players;
  EXPECT_THAT(players.join(host.address(), {}, banned).link().ending().words,
              HasSubstr("127.0.0.1"));
  EXPECT_TRUE(is_playing(players.join(host.address())));
  EXPECT_EQ(host->stats().streams.refusals[RefusalReason::banned], 1);
}

}  // namespace
}  // namespace fracas
