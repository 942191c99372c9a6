#include <gmock/gmock.h>

#include "proto/admin.pb.h"
#include "server/ops/admin/replies.hpp"
#include "server/ops/serve/server.hpp"
#include "tests/support/folders.hpp"

namespace fracas {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

class VotedOut : public testing::Test {
 protected:
  void SetUp() override {
    desk.open(*server);
    // She has left already.
    RoomPersistence room{"arena", server->storage(), desk, nullptr};
    room.visitor_seen(mallory, RoomObserver::Passage::left);
    room.voted_out(mallory);
  }
  std::vector<Ban> bans() {
    loop.poll(std::chrono::minutes{1});
    return server->bans().in_force(wall_time_now());
  }

  const Visitor mallory{{7}, "Mallory", IpAddress::v4({192, 0, 2, 7})};
  ScratchFolder data;
  Invocation invocation{
      {.flags = {{"data", {data.path()}}, {"bind", {"127.0.0.1"}}, {"port", {"0"}}}}};
  Loop loop;
  AdminDesk desk{loop};
  std::unique_ptr<Server> server =
      Server::open(invocation, load_config(invocation.sources).value(), desk).value();
};

TEST_F(VotedOut, IsBannedFromThatRoomForAShortWhileUnderAnyIdentity) {
  const std::vector<Ban> in_force = bans();
  const WallTime now = wall_time_now();
  EXPECT_TRUE(refusal_under(in_force, to_hex(mallory.identity), IpAddress{}, "arena", now));
  EXPECT_TRUE(refusal_under(in_force, "new", mallory.address, "arena", now));
  EXPECT_FALSE(refusal_under(in_force, "new", mallory.address, "other", now));
  EXPECT_FALSE(refusal_under(in_force, "new", mallory.address, "arena", now + vote_ban_time));
}

TEST_F(VotedOut, IsSparedIfTheyBecameAModeratorMeanwhile) {
  server->roles().set(mallory.identity, {.role = UserRole::moderator});
  EXPECT_THAT(bans(), IsEmpty());
}

TEST(ReplyReader, GivesEachReplyHoweverTheBytesAreCut) {
  const std::vector<std::string> errors{"", "short", std::string(70'000, 'x'), "last"};
  std::string bytes;
  for (const std::string& error : errors) bytes += failure_reply({error});
  for (const std::size_t piece : {1U, 2U, 7U, 1000U, 100'000U}) {
    ReplyReader reader;
    std::vector<std::string> read;
    const auto take = [&](const AdminReply& reply) {
      read.push_back(reply.failure().error());
      return Result<>{};
    };
    for (std::size_t at = 0; at < bytes.size(); at += piece)
      ASSERT_TRUE(reader.read(std::string_view{bytes}.substr(at, piece), take));
    EXPECT_EQ(read, errors) << piece;
  }
  EXPECT_THAT(ReplyReader{}.read("\x0a\xff\xff\xff\xff\x07", {}).error().message,
              HasSubstr("no sense"));
}

}  // namespace
}  // namespace fracas
