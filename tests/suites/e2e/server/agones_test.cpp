#include <csignal>

#include "tests/suites/e2e/server/mock_sidecar.hpp"
#include "tests/support/operator/operator.hpp"

namespace fracas {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class Agones : public testing::Test {
 protected:
  void TearDown() override { EXPECT_THAT(sidecar.record().mistakes, IsEmpty()); }

  bool record_shows(const std::function<bool(const GameServerRecord&)>& condition) const {
    return eventually([&] { return condition(sidecar.record()); });
  }

  void become_ready() {
    sidecar.start();
    ASSERT_TRUE(record_shows([](const auto& record) { return record.state == "Ready"; }));
  }

  bool opens(const std::string& room) const {
    return eventually([&] { return !room_status(server, room).is_null(); });
  }

  void expect_shutdown_last() {
    EXPECT_EQ(server.process().wait(), 0);
    const GameServerRecord record = sidecar.record();
    EXPECT_EQ(record.calls.back(), "/shutdown");
    EXPECT_EQ(record.accepting, "false");
    EXPECT_EQ(record.count, 0);
    EXPECT_THAT(record.names, IsEmpty());
  }

  static constexpr auto models = "[[room]]\n[[room]]\npack = 'trail'";

  ScratchFolder folder;
  MockSidecar sidecar;
  RunningServer server{{"--agones", "--config", folder.write("server.toml", models)},
                       {sidecar.variable()}};
};

TEST_F(Agones, WaitsForALateSidecarThenReportsReadyOnceAndHealthAgainAndAgain) {
  ASSERT_TRUE(server.says("Agones sidecar: no answer"));
  become_ready();
  EXPECT_TRUE(record_shows(
      [](const auto& record) { return std::ranges::count(record.calls, "/health") >= 3; }));
  EXPECT_EQ(std::ranges::count(sidecar.record().calls, "/ready"), 1);
  EXPECT_EQ(sidecar.record().accepting, "true");
  EXPECT_THAT(admin_json(server, {"status"})["rooms"], IsEmpty());
}

TEST_F(Agones, OpensARoomForEachAllocationAndCountsThoseThatClose) {
  become_ready();
  sidecar.allocate(1, "trail-7");
  ASSERT_TRUE(opens("trail-7"));
  sidecar.allocate(1);
  sidecar.allocate(1, "no/room");
  ASSERT_TRUE(record_shows([](const auto& record) { return record.count == 2; }));
  const Json rooms = admin_json(server, {"status"})["rooms"];
  ASSERT_EQ(rooms.size(), 2);
  EXPECT_EQ(rooms[0]["pack"], "trail");
  EXPECT_EQ(rooms[1]["pack"], "arena");
  EXPECT_EQ(refusal_at(server.address() + "/trail-7"), "");

  ASSERT_EQ(server.admin({"close", rooms[1]["name"]}).status, 0);
  EXPECT_TRUE(record_shows([](const auto& record) { return record.count == 1; }));
  EXPECT_THAT(sidecar.record().names, ElementsAre("trail-7"));
}

TEST_F(Agones, RetiresWhenItsLastRoomHasStoodEmpty) {
  sidecar.allocate(0);  // of the whole server, and before it has said that it is ready
  sidecar.start();
  ASSERT_TRUE(opens("room-1"));
  EXPECT_EQ(sidecar.record().count, 1);
  folder.write("server.toml", "empty_room_seconds = 1");
  ASSERT_EQ(server.admin({"reload"}).status, 0);
  expect_shutdown_last();
}

TEST_F(Agones, AllocationThatComesAsItRetiresIsServed) {
  become_ready();
  sidecar.allocate(1, "first");
  ASSERT_TRUE(opens("first"));
  sidecar.hold_label(true);
  ASSERT_EQ(server.admin({"close", "first"}).status, 0);
  ASSERT_TRUE(record_shows([](const auto& record) { return record.accepting == "false"; }));
  sidecar.allocate(1, "second");
  sidecar.hold_label(false);
  EXPECT_TRUE(opens("second"));
  EXPECT_TRUE(record_shows([](const auto& record) { return record.accepting == "true"; }));
}

TEST_F(Agones, DrainsOnSigtermAndShutsDownAfterTheLogIsWhole) {
  become_ready();
  sidecar.allocate(1, "arena-1");
  ASSERT_TRUE(opens("arena-1"));
  Crowd crowd{server.address() + "/arena-1", 2};
  ASSERT_TRUE(reaches_phase(server, "playing"));
  server.process().signal(SIGTERM);
  ASSERT_TRUE(record_shows([](const auto& record) { return record.accepting == "false"; }));
  EXPECT_TRUE(plays_on(server, 30));
  EXPECT_EQ(sidecar.record().state, "Allocated");
  EXPECT_EQ(crowd.finish()["playing"], 2);

  ASSERT_TRUE(record_shows([](const auto& record) { return record.state == "Shutdown"; }));
  EXPECT_EQ(Json::parse(replay_output({"info", server.logs().at(0), "--json"}))["complete"], true);
  expect_shutdown_last();
}

}  // namespace
}  // namespace fracas
