#include <csignal>

#include <gmock/gmock.h>

#include "tests/suites/e2e/invites/fixture.hpp"
#include "tests/support/hub/bare_ends.hpp"
#include "tests/support/loopback/relay.hpp"
#include "tests/support/loopback/sockets.hpp"

namespace fracas {
namespace {

constexpr auto needs_link = "newest link";

TEST(Invites, ALinkJoinsItsRoomOutlivesARestartAndEndsWithANewOne) {
  const ScratchFolder folder;
  RunningServer server{quiet_room(
      {"--config", folder.write("server.toml", "[[room]]\nname = 'a'\n[[room]]\nname = 'b'")})};
  const std::string link = link_of(server, {"--room=b"});
  EXPECT_EQ(server.admin({"invite", "--room=b"}).output, link + '\n');
  expect_one_line(server.admin({"invite", "--room=c"}), 1, "unknown room");
  server.stop(SIGKILL);
  server.start();
  Players players;
  const Connection& guest = players.join("<" + link + ">.");
  EXPECT_EQ(guest.link().room(), "b");

  const std::string newer = link_of(server, {"--room=b", "--new"});
  server.stop(SIGKILL);
  server.start();
  EXPECT_THAT(refusal_at(link), HasSubstr(needs_link));
  EXPECT_EQ(refusal_at(newer), "");
  EXPECT_EQ(refusal_at(server.address()), "");
  expect_one_line(
      run_program(command_of("fracas-swarm", {newer.substr(0, 80), "--players=1", "--seconds=0"})),
      2, "cut short");
}

TEST(Invites, ThroughAHubOnlyTheHoldersOfARoomsLinkGetIntoIt) {
  const RunningHub hub;
  const ScratchFolder folder;
  const RunningServer server{
      quiet_room({"--hub", hub.address(), "--config",
                  folder.write("server.toml", "[[room]]\nname = 'a'\n[[room]]\nname = 'b'")})};
  const Invite invite = by_hub_alone(link_of(server, {"--room=b"}));
  EXPECT_EQ(refusal_at(to_string(invite)), "");
  Invite other_room = invite;
  other_room.room = "a";
  Invite no_secret = invite;
  no_secret.secret.reset();
  Invite no_room = no_secret;
  no_room.room = "c";
  for (const Invite& forged : {other_room, no_secret, no_room})
    EXPECT_THAT(refusal_at(to_string(forged)), HasSubstr(needs_link));

  Network network{{}};
  ServerQuery query{network, no_secret};
  std::optional<Result<ServerInfo>> answer;
  ASSERT_TRUE(eventually(
      [&] { return (answer = query.update(std::chrono::steady_clock::now())).has_value(); }));
  ASSERT_FALSE(*answer);
  EXPECT_THAT(answer->error().message, HasSubstr(needs_link));
}

TEST(Invites, ANewLinkSendsNobodyAwayWhoseConnectionBreaks) {
  RunningHub hub;
  const RunningServer server{quiet_room({"--hub", hub.address()})};
  Players players;
  const Connection& guest = players.join(to_string(by_hub_alone(link_of(server))));
  std::ignore = link_of(server, {"--new"});
  hub.kill();
  hub.start();
  EXPECT_TRUE(players.until([&] { return guest.link().stats().resumes > 0 || refusal_of(guest); }));
  EXPECT_TRUE(players.keeps_playing(guest));
}

TEST(Invites, ALinkToAGameThatIsOverSaysSo) {
  const RunningHub hub;
  RunningServer server{quiet_room({"--hub", hub.address()})};
  const std::string link = link_of(server);
  server.stop(SIGTERM);
  EXPECT_TRUE(
      eventually([&] { return refusal_at(link).find("that game is over") != std::string::npos; }));
}

TEST(Invites, AHostRefusesAHubWhoseKeyHasChanged) {
  RunningHub hub;
  const RunningServer server{quiet_room({"--hub", hub.address()})};
  ASSERT_TRUE(server.says("registered with the hub"));
  hub.kill();
  std::filesystem::remove(hub.data() / "hub.key");
  hub.start();
  ASSERT_TRUE(server.says("has another key than before"));
  EXPECT_THAT(server.admin({"invite"}).errors, HasSubstr("known_hubs"));
}

TEST(Invites, ListingWithoutAHubIsAFault) {
  expect_one_line(run_server({"--bind=127.0.0.1", "--port=0", "--listed=true"}), 1, "needs a hub");
}

// ---- A hub that tries ----

TEST(WickedHub, ThatPosesAsTheHostLearnsNotEvenTheGuestsKey) {
  Loop loop;
  TcpListener listener{loop};
  ASSERT_FALSE(listener.listen(loopback_port(0)));
  std::optional<TcpSocket> caller;
  std::shared_ptr<Stream> stream;
  bool has_learnt = false;
  bool has_closed = false;
  listener.accept_each([&](TcpSocket socket) {
    caller.emplace(std::move(socket))
        .read_exactly(preamble_bytes, [&](const std::string& /*preamble*/) {
          std::ignore = caller->write_some(reply_to_guest(CallVerdict::put_through));
          stream =
              Stream::open(loop, std::move(*caller), {TlsRole::server, Key::throw_away()}, 4096,
                           {.opened = [&](const PublicKey& /*key*/) { has_learnt = true; },
                            .received = [&](const std::string& /*hello*/) { has_learnt = true; },
                            .closed = [&](const Error& /*cause*/) { has_closed = true; }});
        });
  });
  const Invite invite{.server = {Key::throw_away().fingerprint()},
                      .secret = Ticket{1},
                      .hub = ServerAddress{"127.0.0.1", listener.local().port}};
  Players players;
  const Connection& guest = players.dial(to_string(invite));
  ASSERT_TRUE(players.until([&] {
    loop.poll(std::chrono::milliseconds{1});
    return has_learnt || (has_closed && guest.link().phase() == LinkPhase::ended);
  }));
  EXPECT_FALSE(has_learnt);
  EXPECT_THAT(guest.link().ending().words, HasSubstr("another key"));
}

// All that passes the relay in front of the hub passes the hub, and the reverse.
TEST(WickedHub, ReadsNothingAndWhatItAltersIsRefused) {
  const RunningHub hub;
  const RunningServer server{quiet_room({"--hub", hub.address(), "--motd=Welcome, my dears"}),
                             {"FRACAS_PASSWORD=open sesame"}};
  Relay wiretap{loopback_port(hub.port()), {.records = true}};
  Invite invite = by_hub_alone(link_of(server));
  invite.hub = parse_hub_address(wiretap.address()).value();
  Players players;
  Connection& guest =
      players.join(to_string(invite), {.name = "Wilhelmina", .password = "open sesame"});
  guest.link().chat("meet at the tree", false);
  ASSERT_TRUE(players.keeps_playing(guest));

  wiretap.set({.records = true, .alters = true});
  guest.link().chat("bring cake", false);
  ASSERT_TRUE(players.until([&] { return !guest.trouble().empty(); }));
  wiretap.set({.records = true});
  ASSERT_TRUE(players.until([&] { return guest.link().stats().resumes > 0; }) &&
              players.keeps_playing(guest));
  EXPECT_EQ(guest.link().stats().decode_errors, 0);
  for (const ChatLine& line : guest.link().chat_lines())
    EXPECT_THAT(line.text, testing::AnyOf("Welcome, my dears", "meet at the tree"));

  const std::string seen = wiretap.recording();
  EXPECT_THAT(seen, HasSubstr(preamble_of(invite.server)));
  for (const std::string& secret :
       Arguments{"Wilhelmina", "open sesame", "meet at the", "my dears", secret_of(invite)})
    EXPECT_EQ(seen.find(secret), std::string::npos) << secret;
}

}  // namespace
}  // namespace fracas
