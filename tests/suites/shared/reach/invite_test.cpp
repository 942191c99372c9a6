#include "shared/reach/invite.hpp"

#include <gmock/gmock.h>

#include "shared/reach/discovery.hpp"
#include "shared/reach/punch.hpp"
#include "shared/reach/relay_claim.hpp"

namespace fracas {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

Invite usual_invite() {
  return {{sha256("key"), 7},
          "caf\u00e9",
          secret_for_room(sha256("secret"), "caf\u00e9"),
          {{"192.168.1.11", 7460}, {"2001:db8::7", 9}, {"example.org", 65535}},
          ServerAddress{"hub.example.org", 7470}};
}

TEST(Link, GivesItsInviteBackWhateverTheLengthOfItsRoom) {
  for (Invite invite = usual_invite(); invite.room.size() < 20; invite.room += 'x')
    EXPECT_EQ(parse_link(to_string(invite)), invite);
}

TEST(Link, IsFoundAmongAChatsPunctuationAndInCapitals) {
  const std::string link = to_string(usual_invite());
  EXPECT_THAT(link, testing::MatchesRegex("fracas://join/[a-z2-7]+"));
  std::string capitals = link;
  for (char& letter : capitals) letter = static_cast<char>(std::toupper(letter));
  for (const std::string& pasted :
       {"<" + link + ">", "(" + link + ").", "Ada: come, " + link + "!\r\n", "**" + link + "**",
        "_" + link + "_", "\u201c" + link + "\u201d", "[join](" + link + ")", link + "/",
        "\ufeff" + link + "\u3002", capitals, link.substr(0, 60) + "\u200b" + link.substr(60)}) {
    EXPECT_EQ(parse_destination(pasted), Destination{usual_invite()}) << pasted;
  }
}

TEST(Link, ThatIsCutOrAlteredAnywhereSaysSo) {
  const std::string link = to_string(usual_invite());
  for (std::size_t at = std::string_view{"fracas://"}.size(); at < link.size(); ++at) {
    std::string altered = link;
    altered[at] = link[at] == 'a' ? 'b' : 'a';
    for (const std::string& text :
         {link.substr(0, at), altered, link.substr(0, at) + link.substr(at + 1)}) {
      const auto read = parse_destination(text);
      ASSERT_FALSE(read) << text;
      EXPECT_THAT(read.error().message, HasSubstr("cut short or altered"));
    }
  }
}

TEST(Link, HoldsNoOptionOrPathAndNoEndlessListOfAddresses) {
  Invite invite = usual_invite();
  invite.addresses = {{"/etc/passwd", 1}, {"a b", 1}, {"", 1}, {"example.org", 0}};
  invite.hub.reset();
  EXPECT_FALSE(parse_link(to_string(invite)));
  for (std::uint16_t port = 1; port < 30; ++port) invite.addresses.push_back({"192.0.2.1", port});
  EXPECT_EQ(parse_link(to_string(invite)).value().addresses.size(), most_addresses_in_invite);
  invite.room = "\x1b[2J";
  EXPECT_FALSE(parse_link(to_string(invite)));
}

TEST(Destination, AHostCalledFracasIsAnAddress) {
  EXPECT_EQ(parse_destination("fracas:7461/den"),
            Destination(ServerAddress{"fracas", 7461, "den"}));
  EXPECT_EQ(parse_hub_address("Hub.example.org"), (ServerAddress{"hub.example.org", 7470}));
}

TEST(RelayClaim, AnswersACookieAtOnceAndThenOnlyKeepsItsPlace) {
  const Ticket ticket{1};
  const Address seen{IpAddress::v4({192, 0, 2, 1}), 9};
  RelayClaim claim{ticket};
  const Instant start = Instant{} + 1h;
  ASSERT_TRUE(claim.due(start));
  claim.hear({PathNote::Kind::answer, Ticket{2}, 5, seen});
  EXPECT_FALSE(claim.due(start) || claim.public_address());
  claim.hear({PathNote::Kind::answer, ticket, 5, seen});
  EXPECT_EQ(read_path_note(claim.due(start).value()).value().cookie, 5);
  claim.hear({PathNote::Kind::answer, ticket, 5, seen});
  EXPECT_EQ(claim.public_address(), seen);
  int claims = 0;
  for (Instant now = start; now < start + 20s; now += 10ms) claims += claim.due(now).has_value();
  EXPECT_EQ(claims, 10);
}

TEST(Puncher, SendsAFewSmallDatagramsAndNoMore) {
  Puncher puncher{read_punch(punch_message({{IpAddress::v4({192, 0, 2, 1}), 9}, {3}})).value()};
  std::size_t bytes = 0;
  for (Instant now; now < Instant{} + 1min; now += 10ms)
    bytes += puncher.due(now).value_or("").size();
  EXPECT_EQ(bytes, 306);
}

TEST(Discovery, KnowsWhoIsOnItsOwnNetworks) {
  const auto ip = [](std::string_view text) { return parse_ip_address(text).value(); };
  const std::vector<OwnAddress> networks{{ip("192.168.1.11"), ip("255.255.255.0")},
                                         {ip("::1"), ip("::")}};
  EXPECT_TRUE(is_on_link(ip("192.168.1.200"), networks));
  EXPECT_FALSE(is_on_link(ip("192.168.2.11"), networks));
  EXPECT_THAT(everybody_on(networks), testing::ElementsAre(ip("192.168.1.255")));
}

}  // namespace
}  // namespace fracas
