#include <gmock/gmock.h>

#include "proto/wire.pb.h"
#include "shared/transport/stream.hpp"
#include "tests/suites/e2e/network/programs.hpp"
#include "tests/support/loopback/players.hpp"
#include "tests/support/loopback/sockets.hpp"

namespace fracas {
namespace {

TEST(Swarm, SixteenPlayForAMinuteAndTheLogVerifies) {
  RunningServer server{{"--max-players=16"}};
  Process swarm{{built_program("fracas-swarm"), server.address(), "--players=16", "--seconds=60",
                 "--name=bee", "--json"}};
  ASSERT_EQ(swarm.wait(2 * patience), 0) << swarm.errors();
  const auto report = Json::parse(swarm.output());
  EXPECT_EQ(report["joined"], 16);
  EXPECT_EQ(report["playing"], 16);
  EXPECT_EQ(report["decode_errors"], 0);
  EXPECT_GE(report["seconds"], 60);
  EXPECT_GT(report["snapshots_per_client_s"], 0);
  EXPECT_LT(report["snapshots_per_client_s"], 31);
  EXPECT_GT(report["others_visible_mean"], 1);
  EXPECT_GT(report["longest_gap_ms"], 0);
  EXPECT_GT(report["largest_datagram_bytes"], 100);
  EXPECT_LE(report["largest_datagram_bytes"], max_datagram_bytes);
  EXPECT_EQ(report["oldest_age_ms"], 0);  // all sixteen fit into every snapshot
  expect_clean_stop_and_sound_logs(server);

  std::string story;
  for (const auto& log : server.logs()) {
    story += replay_output({"events", log, "--inputs", "--json", "--player", "bee16"});
  }
  for (const auto* type : {"\"move\"", "\"attack\"", "\"pick\""}) {
    EXPECT_NE(story.find(type), std::string::npos) << type;
  }
}

TEST(Swarm, SaysWhySomeWereRefusedAndFails) {
  const RunningServer server{{"--max-players=3"}};
  const Finished swarm = run_swarm({server.address(), "--players=5", "--seconds=0", "--json"});
  EXPECT_EQ(swarm.status, 1);
  EXPECT_THAT(swarm.errors, HasSubstr("2 of 5 not playing: The room is full"));
  EXPECT_EQ(Json::parse(swarm.output)["joined"], 3);
}

TEST(Swarm, DealsPlayersToSeveralAddressesInTurn) {
  const RunningServer small{{"--pack=invaders", "--max-players=1"}};
  const RunningServer large{{"--pack=invaders"}};
  const Finished swarm =
      run_swarm({large.address(), small.address(), "--players=5", "--seconds=0"});
  EXPECT_THAT(swarm.errors, HasSubstr("1 of 5 not playing: The room is full"));
}

TEST(WrongCall, WrongAddressGivesOneLine) {
  const Descriptor closed = reserve_closed_port();
  const std::string address = to_string(local_address(closed.number()));
  expect_one_line(run_swarm({address, "--players=3", "--seconds=600"}), 1,
                  "No server is running at " + address);
  expect_one_line(run_swarm({"127.0.0.1:99999", "--players=3", "--seconds=1"}), 2,
                  "from 1 to 65535");
  const RunningServer server;
  expect_one_line(run_swarm({server.address() + "/attic", "--players=3", "--seconds=600"}), 1,
                  "no such room; it has arena");
}

TEST(WrongCall, NumberOutOfRangeGivesOneLine) {
  for (const auto* seconds : {"nan", "-1", "1e99", "soon"}) {
    expect_one_line(run_swarm({"127.0.0.1:1", "--players=1", "--seconds", seconds}), 2,
                    "--seconds");
  }
  for (const auto* players : {"0", "-1", "10001"}) {
    expect_one_line(run_swarm({"127.0.0.1:1", "--seconds=1", "--players", players}), 2,
                    "--players");
  }
}

TEST(WrongCall, TakenPortGivesOneLine) {
  const RunningServer first;
  const ScratchFolder data;
  expect_one_line(run_program({built_program("fracas-server"), "--bind=127.0.0.1", "--data",
                               data.path(), "--port", std::to_string(first.port())}),
                  1, "Address already in use");
}

TEST(VersionMismatch, ServerRefusesAClientOfAnotherVersion) {
  const RunningServer server;
  BareClient client{server.port()};
  client.say_hello(protocol_version + 1, "Ada");
  EXPECT_EQ(client.await_end(), RefusalReason::other_version);
}

TEST(VersionMismatch, ClientNamesBothVersionsInOneLine) {
  proto::ServerMessage answer;
  answer.mutable_refusal()->set_reason(proto::Refusal::OTHER_VERSION);
  answer.mutable_refusal()->set_protocol_version(99);
  Loop loop;
  TcpListener listener{loop};
  ASSERT_FALSE(listener.listen(loopback_port(0)));
  std::shared_ptr<Stream> stream;
  const auto refuse = [&](const std::string&) {
    stream->send(answer.SerializeAsString());
    stream->finish();
  };
  listener.accept_each([&](TcpSocket socket) {
    stream = Stream::open(
        loop, std::move(socket), {TlsRole::server, Key::throw_away()}, max_client_message_bytes,
        {.opened = [](const PublicKey&) {}, .received = refuse, .closed = [](const Error&) {}});
  });

  Process swarm{
      {built_program("fracas-swarm"), to_string(listener.local()), "--players=1", "--seconds=600"}};
  ASSERT_TRUE(eventually([&] {
    loop.poll(std::chrono::seconds{1});
    return !swarm.running();
  }));
  expect_one_line({*swarm.wait(), swarm.output(), swarm.errors()}, 1,
                  fmt::format("protocol 99 and this client speaks {}", protocol_version));
}

}  // namespace
}  // namespace fracas
