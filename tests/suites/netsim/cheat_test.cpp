#include "proto/wire.pb.h"
#include "shared/wire/command.hpp"
#include "shared/wire/snapshot_reader.hpp"
#include "tests/suites/netsim/fixture.hpp"

namespace fracas::netsim {
namespace {

// A player who has joined honestly, and from then on writes packets by hand.
class Cheat : public testing::Test {
 protected:
  Cheat() {
    simulation.run(1s);
    peer.frozen = true;
    simulation.run(100ms);
  }

  RoomTick room_tick() const {
    return peer.link().snapshot()->room_tick +
           (simulation.world().tick - peer.link().snapshot()->match_state.tick);
  }

  std::string sealed(const std::vector<Command>& commands) {
    proto::ClientPacket packet;
    packet.set_room_tick(static_cast<std::uint64_t>(room_tick().number));
    packet.set_snapshot(newest_snapshot);
    packet.set_first_command(commands_sent);
    for (const Command& command : commands)
      write_command(command, room_tick(), *packet.add_commands());
    commands_sent += static_cast<std::uint32_t>(commands.size());
    return sealed(packet);
  }

  std::string sealed(const proto::ClientPacket& packet) {
    std::string datagram;
    seal.seal(packet.SerializeAsString(), datagram);
    return datagram;
  }

  void send(std::string_view datagram) { send_from(peer.address, datagram); }
  void send_from(const Address& from, std::string_view datagram) {
    simulation.room().receive_datagram(from, datagram, simulation.now());
  }

  std::ptrdiff_t count(OutcomeType type) const {
    return count_deeds(simulation.tape.outcomes, type, peer.link().player());
  }

  SharedPack pack = shooting_range();
  Simulation simulation{{.playlist = playlist_of(pack)}};
  Peer& peer = join(simulation);
  Peer& other = join(simulation);
  Seal seal{Side::client, peer.stream->connection, peer.stream->secret, 1000};
  std::uint32_t commands_sent = 0;
  PacketNumber newest_snapshot = 0;
};

TEST_F(Cheat, FloodingMovesDoesNotMoveFaster) {
  const std::int32_t way = simulation.character(peer).position.x < pixels(200) ? 1 : -1;
  const Fixed start = simulation.character(peer).position.x;
  const Tick began = simulation.world().tick;
  simulation.after_tick = [&] {
    send(sealed(std::vector<Command>(40, {room_tick(), Move{{way, 0}}})));
  };
  simulation.run(1s);
  const Fixed speed = std::get<Walk>((*pack)[pack->player_kind].motion).speed;
  const Fixed gone = magnitude(simulation.character(peer).position.x - start);
  EXPECT_GT(gone, speed * 50);
  EXPECT_LE(gone, speed * (simulation.world().tick - began).count());
}

TEST_F(Cheat, FloodingAttacksDoesNotFireMoreOftenOrFillTheLog) {
  const SkillId bolt = skill_named(pack, "bolt");
  const std::size_t logged = simulation.tape.events.size();
  const Command all{.attack = Attack{bolt}, .pick = true};
  send(sealed(std::vector<Command>(max_pending_commands - 2, all)));
  simulation.after_tick = [&] {
    send(sealed({all}));
    for (int i = 0; i < 20; ++i) {
      const std::uint32_t accepted = commands_sent;
      send(sealed(std::vector<Command>(max_pending_commands, all)));
      commands_sent = accepted;
    }
  };
  simulation.run(3s);
  EXPECT_GT(count(OutcomeType::use), 1);
  EXPECT_LE(count(OutcomeType::use), 3s / (*pack)[bolt].cooldown + 1);
  EXPECT_LE(simulation.tape.events.size() - logged, 3 * 3 * ticks_per_second);
  EXPECT_GT(simulation.room().status().counters.packets_rejected, 3000);
  EXPECT_EQ(other.link().phase(), LinkPhase::playing);
}

TEST_F(Cheat, NoClaimReachesFurtherOrUsesASkillThatIsNotOwned) {
  send(sealed({{.attack = Attack{skill_named(pack, "whirlwind"), {}, longest_rewind}},
               {.attack = Attack{skill_named(pack, "bomb")}},
               {.attack = Attack{SkillId{31}}}}));
  simulation.run(2s);
  EXPECT_EQ(count(OutcomeType::use), 1);
  EXPECT_EQ(count(OutcomeType::hit), 0);
}

TEST_F(Cheat, ARewindIsClampedToTheMeasuredDelayHoweverItIsStamped) {
  Seal opener{Side::client, peer.stream->connection, peer.stream->secret};
  simulation.tap = [&](const Datagram& datagram) {
    std::string payload;
    if (const auto number = opener.open(datagram.bytes, payload)) newest_snapshot = *number;
  };
  for (const int ahead : {-1000, -20, 1, 50}) {
    simulation.run(100ms);
    send(sealed(
        {{room_tick() + Ticks{ahead}, {}, Attack{skill_named(pack, "beam"), {}, Ticks{1000}}}}));
    simulation.run(1s);
  }
  const auto attacks = simulation.tape.actions_of<Attack>(peer.link().player());
  ASSERT_EQ(attacks.size(), 4);
  for (const auto& [tick, attack] : attacks) EXPECT_LE(attack.rewind, Ticks{17});
  EXPECT_LE(attacks[0].second.rewind, Ticks{11});
}

TEST_F(Cheat, ALatePressAppliesOnceOnTheNextTick) {
  const Command pick{.room_tick = room_tick() - Ticks{30}, .pick = true};
  const Tick next = simulation.world().tick + Ticks{1};
  for (int repeat = 0; repeat < 5; ++repeat) {
    commands_sent = 0;
    send(sealed({pick}));
    simulation.run(50ms);
  }
  EXPECT_THAT(simulation.tape.actions_of<Pick>(peer.link().player()),
              testing::ElementsAre(std::pair{next, Pick{}}));
}

TEST_F(Cheat, AReplayedOrAlteredDatagramIsIgnored) {
  const std::string datagram = sealed({{.pick = true}});
  const std::uint64_t received = simulation.room().status().counters.packets_received;
  for (std::size_t bit = 0; bit < datagram.size() * 8; ++bit) {
    std::string changed = datagram;
    changed[bit / 8] = static_cast<char>(changed[bit / 8] ^ (1 << (bit % 8)));
    send(changed);
  }
  EXPECT_EQ(simulation.room().status().counters.packets_received, received);
  send(datagram);
  send(datagram);
  EXPECT_EQ(simulation.room().status().counters.packets_received, received + 1);
}

TEST_F(Cheat, AnUnverifiedAddressNeverGetsMoreBytesThanItSent) {
  const Address victim{{{9}}, 999};
  std::size_t sent = 0;
  std::size_t reflected = 0;
  simulation.tap = [&](const Datagram& datagram) {
    if (datagram.client == victim) reflected += datagram.bytes.size();
    EXPECT_LE(reflected, sent);
  };
  simulation.after_tick = [&] {
    proto::ClientPacket packet;
    packet.set_wants_stream(chance(simulation.random, 0.5));
    if (chance(simulation.random, 0.1)) packet.set_answer(simulation.random.next());
    const std::string datagram = sealed(packet);
    sent += datagram.size();
    send_from(victim, datagram);
  };
  simulation.run(10s);
  EXPECT_GT(reflected, 0);
}

TEST_F(Cheat, GarbageBehindTheEncryptionCostsOnlyItsSender) {
  Random& random = simulation.random;
  simulation.after_tick = [&] {
    proto::ClientPacket packet;
    const auto any = [&] { return static_cast<std::uint32_t>(random.next() >> random.below(64)); };
    packet.set_snapshot(any());
    packet.set_held_ms(any());
    packet.set_room_tick(random.next());
    packet.set_first_command(commands_sent++);
    packet.set_look(any());
    packet.set_focus_x(static_cast<std::int32_t>(any()));
    proto::Command& command = *packet.add_commands();
    command.set_age(static_cast<std::int32_t>(any()));
    command.set_move(any());
    command.set_skill(any());
    command.set_aim(any());
    command.set_rewind(any());
    send(sealed(packet));
  };
  simulation.run(10s);
  simulation.after_tick = nullptr;
  simulation.room().receive_message(peer.stream->connection, "\xff\xff\xff", simulation.now());
  simulation.run(1s);
  EXPECT_EQ(simulation.room().status().people, 1);
  EXPECT_EQ(other.link().phase(), LinkPhase::playing);
  EXPECT_EQ(other.link().stats().decode_errors, 0);
}

TEST(StrangeServer, OtherRulesOnlyTurnPredictionOffWithANotice) {
  Simulation simulation({.playlist = playlist_of(shooting_range())});
  Peer& peer = simulation.add_peer({}, {.round_trip = 200ms});
  peer.tamper = [](std::string& bytes) {
    proto::ServerMessage message;
    if (!message.ParseFromString(bytes) || !message.has_welcome()) return;
    message.mutable_welcome()->set_rules_version(999);
    bytes = message.SerializeAsString();
  };
  simulation.run(4s);
  EXPECT_THAT(heard_by(peer), testing::ElementsAre(testing::HasSubstr("other rules")));
  const double x = drawn_at(peer, peer).x;
  peer.controls.direction.x = 1;
  simulation.run(150ms);
  EXPECT_EQ(drawn_at(peer, peer).x, x);
  simulation.run(400ms);
  EXPECT_GT(drawn_at(peer, peer).x, x);
}

TEST(StrangeServer, DamagedMessagesEndALinkInPlainWordsOrDoNoHarm) {
  Simulation simulation({.playlist = playlist_of(peaceful(built_in("arena"))), .max_players = 40});
  for (int i = 0; i < 40; ++i) {
    simulation.add_peer({}).tamper = [&](std::string& bytes) {
      if (!chance(simulation.random, 0.3)) return;
      bytes[simulation.random.below(bytes.size())] = static_cast<char>(simulation.random.next());
    };
  }
  simulation.run(1s);
  simulation.room().end_match();
  simulation.room().say("hello");
  simulation.run(1s);
  int ended = 0;
  for (const Peer& peer : simulation.peers) {
    if (peer.link().phase() != LinkPhase::ended) continue;
    ++ended;
    EXPECT_THAT(peer.link().ending().words, testing::MatchesRegex("The server[ -~]*\\."));
  }
  EXPECT_GT(ended, 5);
}

}  // namespace
}  // namespace fracas::netsim
