#include <gmock/gmock.h>

#include "tests/support/folders.hpp"
#include "tests/support/loopback/players.hpp"
#include "tests/support/loopback/test_host.hpp"

namespace fracas {
namespace {

using Pin = KnownServers::Pin;

const ServerAddress far_away{"play.example"};
const PublicKey old_key{sha256("old"), true};
const PublicKey new_key{sha256("new"), true};
const PublicKey passing_key{sha256("passing"), false};

TEST(KnownServers, RemembersAKeyForEachHostAndPortButNotRoom) {
  const ScratchFolder folder;
  const KnownServers known{folder / "known"};
  ASSERT_TRUE(known.remember(far_away, old_key));
  EXPECT_EQ(known.check({"play.example", default_port, "pit"}, old_key, false), Pin::known);
  EXPECT_EQ(known.check(far_away, new_key, false), Pin::changed);
  EXPECT_EQ(known.check({"play.example", 1}, new_key, false), Pin::first_met);
}

TEST(KnownServers, ThrowAwayKeysOfAFleetRaiseNoAlarm) {
  const ScratchFolder folder;
  const KnownServers known{folder.path()};
  ASSERT_TRUE(known.remember(far_away, passing_key));
  EXPECT_EQ(known.check(far_away, {sha256("next"), false}, false), Pin::first_met);
}

TEST(KnownServers, ImpostorCannotShakeOffAPinByCallingItsKeyThrowAway) {
  const ScratchFolder folder;
  const KnownServers known{folder.path()};
  ASSERT_TRUE(known.remember(far_away, old_key));
  EXPECT_EQ(known.check(far_away, passing_key, false), Pin::changed);
  EXPECT_EQ(known.check(far_away, passing_key, true), Pin::known);
}

TEST(KnownServers, PinSurvivesAnEditorAndADamagedOneIsAnAlarm) {
  const ScratchFolder folder;
  const KnownServers known{folder.path()};
  std::string pin = to_hex(old_key.fingerprint);
  std::ranges::transform(pin, pin.begin(),
                         [](char letter) { return static_cast<char>(std::toupper(letter)); });
  folder.write("play.example:7460", "\xef\xbb\xbf" + pin + "\r\n");
  EXPECT_EQ(known.check(far_away, old_key, false), Pin::known);
  folder.write("play.example:7460", "");
  EXPECT_EQ(known.check(far_away, old_key, false), Pin::changed);
}

TEST(Pinning, ChangedKeyStopsBeforeAnythingIsSentUntilItIsAccepted) {
  const ScratchFolder folder;
  const Key key = Key::load_or_create(folder / "key").value();
  const TestHost host{{.key = key}};
  ASSERT_TRUE(KnownServers{folder / "known"}.remember({"127.0.0.1", host.port()}, old_key));
  Players players{{.known_servers = folder / "known"}};

  Connection& player = players.join(host.address(), {.password = "sesame"});
  ASSERT_TRUE(player.changed_key());
  EXPECT_THAT(player.explain_changed_key(), testing::HasSubstr(to_hex(key.fingerprint())));
  ASSERT_TRUE(players.until([&] { return host->stats().streams.handshakes_failed == 1; }));
  EXPECT_EQ(host->stats().streams.received.count, 0);

  player.accept_changed_key();
  EXPECT_TRUE(players.keeps_playing(player));
  EXPECT_TRUE(is_playing(players.join(host.address())));
}

TEST(Pinning, FirstVisitPinsTheKey) {
  const ScratchFolder folder;
  const TestHost host{{.key = Key::load_or_create(folder / "key").value()}};
  EXPECT_TRUE(is_playing(Players{{.known_servers = folder / "known"}}.join(host.address())));
  EXPECT_EQ(KnownServers{folder / "known"}.check({"127.0.0.1", host.port()}, old_key, true),
            Pin::changed);
}

TEST(Pinning, RedialTrustsOnlyTheKeyThatTheMatchBeganWith) {
  // An address of its own, so that no other test can take the port between the two hosts.
  std::optional<TestHost> host{TestHost{{.ip = "127.0.0.78"}}};
  const std::uint16_t port = host->port();
  Players players;
  const Connection& player = players.join(host->address());
  host.reset();
  const TestHost impostor{{.ip = "127.0.0.78", .port = port}};
  EXPECT_TRUE(players.until([&] { return player.changed_key().has_value(); }));
  EXPECT_EQ(impostor->stats().streams.received.count, 0);
}

}  // namespace
}  // namespace fracas
