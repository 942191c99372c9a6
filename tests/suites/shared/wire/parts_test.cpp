#include <limits>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "proto/wire.pb.h"
#include "shared/base/digest.hpp"
#include "shared/sim/world.hpp"
#include "shared/wire/bits.hpp"
#include "shared/wire/command.hpp"
#include "shared/wire/names.hpp"
#include "shared/wire/refusal.hpp"
#include "shared/wire/seal.hpp"
#include "tests/support/long_text.hpp"

namespace fracas {
namespace {

TEST(Bits, NumbersOfEverySizeAndOrderComeBack) {
  std::vector<std::int32_t> values{std::numeric_limits<std::int32_t>::min(),
                                   std::numeric_limits<std::int32_t>::max()};
  for (int bit = 0; bit < 31; ++bit)
    values.insert(values.end(), {1 << bit, -(1 << bit), (1 << bit) - 1});
  for (unsigned order = 0; order <= 20; ++order) {
    BitWriter writer;
    for (const std::int32_t value : values) writer.put_signed(value, order);
    std::string bytes;
    writer.to_bytes(bytes);
    BitReader reader(bytes);
    for (const std::int32_t value : values) ASSERT_EQ(reader.get_signed(order), value) << order;
    EXPECT_FALSE(reader.failed());
  }
}

TEST(Bits, AreLaidOutAsTheManualSays) {
  BitWriter writer;
  writer.put_number(5, 1);   // 0, 1, then 11
  writer.put_signed(-1, 0);  // 0, 1, then 0
  writer.put_flag(true);
  std::string bytes;
  writer.to_bytes(bytes);
  EXPECT_EQ(bytes, "\xae");
}

TEST(Bits, ReadingPastTheEndOrAnEndlessNumberFails) {
  BitReader short_of_bits("\x01");
  short_of_bits.get(9);
  EXPECT_TRUE(short_of_bits.failed());
  const std::string zeros(20, '\0');
  BitReader endless(zeros);
  EXPECT_EQ(endless.get_number(0), 0);
  EXPECT_TRUE(endless.failed());
}

class Seals : public testing::Test {
 protected:
  std::string sealed(std::string_view text) {
    std::string datagram;
    client.seal(text, datagram);
    return datagram;
  }

  Secret secret = sha256("a secret");
  Seal client{Side::client, ConnectionId{7}, secret};
  Seal server{Side::server, ConnectionId{7}, secret};
  std::string payload;
};

TEST_F(Seals, CarryAnyPayloadUpToTheLargestDatagram) {
  for (const std::size_t size : {std::size_t{0}, std::size_t{1}, max_payload_bytes}) {
    const std::string datagram = sealed(std::string(size, 'x'));
    EXPECT_LE(datagram.size(), max_datagram_bytes);
    EXPECT_EQ(connection_of(datagram), ConnectionId{7});
    ASSERT_TRUE(server.open(datagram, payload));
    EXPECT_EQ(payload, std::string(size, 'x'));
  }
  EXPECT_THAT(sealed("in the clear"), testing::Not(testing::HasSubstr("clear")));
}

TEST_F(Seals, DoNotOpenWhenCutReflectedOrUnderAnotherSecret) {
  const std::string datagram = sealed("hello");
  for (std::size_t size = 0; size < datagram.size(); ++size) {
    EXPECT_FALSE(server.open(datagram.substr(0, size), payload));
  }
  EXPECT_FALSE(client.open(datagram, payload));
  EXPECT_FALSE(Seal(Side::server, ConnectionId{7}, sha256("another")).open(datagram, payload));
  EXPECT_EQ(server.open(datagram, payload), 1);
}

TEST_F(Seals, AcceptEachOfTheLast256InAnyOrderOnce) {
  std::vector<std::string> datagrams(600);
  for (std::string& datagram : datagrams) datagram = sealed("x");
  for (const std::size_t newest : {299U, 399U})
    ASSERT_TRUE(server.open(datagrams[newest], payload));
  for (std::size_t i = 0; i < 399; ++i) {
    EXPECT_EQ(server.open(datagrams[i], payload).has_value(), i > 399 - 256 && i != 299) << i;
    EXPECT_FALSE(server.open(datagrams[i], payload));
  }
}

TEST_F(Seals, AForgedNumberDoesNotMoveTheWindow) {
  const std::string datagram = sealed("x");
  std::string forged = datagram;
  forged[header_bytes - 1] = '\x7f';
  EXPECT_FALSE(server.open(forged, payload));
  EXPECT_TRUE(server.open(datagram, payload));
}

TEST(Commands, SurviveTheWire) {
  for (int code = 0; code < 18; ++code) {
    const Command command{RoomTick{1000 + code}, Move{{code % 3 - 1, code / 3 % 3 - 1}, code >= 9},
                          Attack{SkillId{code}, Angle{code * 200}, Ticks{code}}, code % 2 == 0};
    proto::Command message;
    write_command(command, RoomTick{1010}, message);
    EXPECT_EQ(read_command(message, RoomTick{1010}), command);
  }
}

TEST(Commands, LateOnesShareATickOnlyIfNoPressIsLost) {
  CommandQueue queue;
  queue.push({RoomTick{1}, Move{{1, 0}, true}});
  queue.push({RoomTick{2}, {}, Attack{SkillId{0}, {}, Ticks{3}}});
  queue.push({RoomTick{3}, Move{{1, 0}, false}});
  queue.push({.room_tick = RoomTick{20}, .pick = true});
  EXPECT_EQ(queue.take(RoomTick{10}),
            (Command{RoomTick{10}, Move{{1, 0}, true}, Attack{SkillId{0}, {}, Ticks{11}}}));
  EXPECT_EQ(queue.take(RoomTick{11}), (Command{RoomTick{11}, Move{{1, 0}, false}}));
  EXPECT_TRUE(queue.take(RoomTick{19}).is_empty());
  EXPECT_TRUE(queue.take(RoomTick{20}).pick);
}

TEST(Names, LoseAllThatCannotBeSeen) {
  EXPECT_EQ(visible_name("  A\u200bd\u202ea\u202c \t\u3000Byron\x1b\xff "), "Ada Byron");
  for (const char* blank : {"", " ", "\u200b", "\u2800", "\u3164", "\u0301\u0301", "\xc3"}) {
    EXPECT_EQ(visible_name(blank), "Player");
    EXPECT_EQ(visible_line(blank), "");
  }
}

TEST(Names, InAnyScriptStayAsTheyAre) {
  for (const char* name : {"你好", "さくら", "김민준", "Даша", "محمد", "हिन्दी", "Zoë 🙂"}) {
    EXPECT_EQ(visible_name(name), name);
  }
  EXPECT_EQ(visible_name("Zoe\u0308"), "Zoë");
}

TEST(Names, KeepWhatJoinsEmojiAndLettersAndNoMore) {
  for (const char* name :
       {"👩🏽\u200d🚀", "❤\ufe0f\u200d🔥", "1\ufe0f\u20e3", "🇯🇵", "می\u200cروم", "ශ්\u200dරී",
        "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"}) {
    EXPECT_EQ(visible_name(name), name);
    EXPECT_EQ(visible_line(name), name);
  }
  EXPECT_EQ(visible_name("\u200dA\u200cd\ufe0fa\U000e0067 \u200d"), "Ada");
  EXPECT_EQ(visible_name("❤" + repeated("\ufe0f", 9) + repeated("\u200d", 9) + "🔥"),
            "❤\ufe0f\u200d🔥");
  EXPECT_EQ(visible_line("🏴" + repeated("\U000e0067", 50)), "🏴" + repeated("\U000e0067", 7));
  EXPECT_EQ(visible_name(repeated("👩🏽\u200d🚀", 9)), repeated("👩🏽\u200d🚀", 4));
}

TEST(Names, AreCutBetweenCharacters) {
  EXPECT_EQ(visible_name(repeated("好", 100)), repeated("好", 20));
  EXPECT_EQ(visible_name(repeated("🇯🇵", 100)), repeated("🇯🇵", 8));
  EXPECT_EQ(visible_name("x" + repeated("\u0301", 200) + "y"), "x" + repeated("\u0301", 4) + "y");
  EXPECT_EQ(visible_line(repeated("a", 100'000)).size(), max_chat_characters);
}

TEST(Names, LeaveRoomForANumber) {
  EXPECT_EQ(numbered_name(repeated("好", 20), 2), repeated("好", 16) + " (2)");
}

TEST(Refusals, OfAnyServerReadAsOnePrintableSentence) {
  proto::Refusal message;
  message.set_reason(static_cast<proto::Refusal::Reason>(99));
  message.set_detail("\x1b[2J\n");
  message.set_until(std::numeric_limits<std::int64_t>::max());
  EXPECT_THAT(explain(read_refusal(message)), testing::MatchesRegex("The server closed[ -~]*"));
  message.set_reason(proto::Refusal::OTHER_VERSION);
  message.set_protocol_version(9);
  EXPECT_THAT(explain(read_refusal(message)), testing::HasSubstr("it speaks protocol 9"));
}

// The match state travels by position. A field may be added at a record's end; any other change
// needs a new protocol version, and docs/protocol.md.
TEST(Protocol, KeepsTheOrderOfItsRecordsFields) {
  const auto fields_of = [](const auto& record) {
    std::string names;
    for_each_field(record, [&](const char* name, auto /*field*/) { (names += name) += ' '; });
    return names;
  };
  using testing::StartsWith;
  EXPECT_THAT(fields_of(Entity{}),
              StartsWith("id kind player team position.x position.y velocity.x velocity.y facing "
                         "aim hp skill source source_kind held.x held.y jump_held grounded rising "
                         "removed air_jumps coyote_until jump_wanted_until next_step_at "
                         "next_attack_at born_at hurt_at expires_at shielded_until guarded_until "
                         "strides placement "));
  EXPECT_THAT(fields_of(Player{}), StartsWith("id character controller joined_at respawn_at score "
                                              "defeats falls skills ready_at.0 "));
  EXPECT_THAT(fields_of(Match{}),
              StartsWith("map spawning judging next_entity verdict ended_at winner winning_team "
                         "team_scores.1 team_scores.2 team_scores.3 team_scores.4 contenders "
                         "waves_begun level_began_at wave_began_at cleared_at view_top "
                         "next_stair_y "));
  EXPECT_THAT(fields_of(March{}),
              StartsWith("formation first next_member sweeps_done next_shot_at "));
  EXPECT_THAT(fields_of(Crumble{}), StartsWith("cell.column cell.row falls_at "));
}

}  // namespace
}  // namespace fracas
