#include "shared/transport/address.hpp"

#include <gmock/gmock.h>

namespace fracas {
namespace {

using testing::HasSubstr;

IpAddress ip(std::string_view text) { return parse_ip_address(text).value(); }

TEST(ServerAddress, TakesEachFormThatPeopleType) {
  const std::vector<std::pair<std::string, ServerAddress>> cases{
      {"play.example", {"play.example", 7460, ""}},
      {" Play.EXAMPLE:9/Red Team\r\n", {"play.example", 9, "Red Team"}},
      {"192.0.2.1:65535", {"192.0.2.1", 65535, ""}},
      {"192.0.2.1/a/b:c", {"192.0.2.1", 7460, "a/b:c"}},
      {"::1", {"::1", 7460, ""}},
      {"[::1]", {"::1", 7460, ""}},
      {"[2001:DB8:0::1]:80/pit", {"2001:db8::1", 80, "pit"}},
      {"2001:db8::1/竞技场", {"2001:db8::1", 7460, "竞技场"}},
      {"１９２．０。2.1：９／Ｒed", {"192.0.2.1", 9, "Ｒed"}},
      {"\ufeff\u200eplay.\u200bexam\u00adple:9/pit\u200b\u00a0", {"play.example", 9, "pit"}},
  };
  for (const auto& [text, expected] : cases) {
    EXPECT_EQ(parse_server_address(text).value(), expected) << text;
    EXPECT_EQ(parse_server_address(to_string(expected)).value(), expected) << text;
  }
}

TEST(ServerAddress, NamesWhatIsWrong) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "host is missing"},
      {":7460", "host is missing"},
      {"host:", "from 1 to 65535"},
      {"host:0", "from 1 to 65535"},
      {"host:65536", "from 1 to 65535"},
      {"host:-1", "from 1 to 65535"},
      {"host:80x", "from 1 to 65535"},
      {"[::1", "] is missing"},
      {"[::1]80", "only :PORT"},
      {"a:b:c", "not an IPv4 or IPv6 address"},
      {"7460", "not an IPv4 or IPv6 address"},
      {"192.168.1", "not an IPv4 or IPv6 address"},
      {"010.0.0.1", "not an IPv4 or IPv6 address"},
      {"two words", "only letters"},
      {"http://host", "leave out"},
      {"\x1b[2J", "only letters"},
      {std::string("::1\0x", 5), "not an IPv4 or IPv6 address"},
      {std::string(100'000, 'a'), "at most 512 bytes"},
  };
  for (const auto& [text, cause] : cases) {
    const auto address = parse_server_address(text);
    ASSERT_FALSE(address) << cause;
    EXPECT_THAT(address.error().message, HasSubstr(cause));
    EXPECT_THAT(address.error().message, testing::Not(HasSubstr("\x1b")));
  }
}

TEST(IpAddress, KnowsLoopbackInBothFamilies) {
  for (const auto* text : {"127.0.0.1", "127.9.9.9", "::1", "::ffff:127.0.0.1"}) {
    EXPECT_TRUE(ip(text).is_loopback()) << text;
  }
  for (const auto* text : {"192.0.2.127", "::", "0.0.0.0", "2001:db8::7f00:1"}) {
    EXPECT_FALSE(ip(text).is_loopback()) << text;
  }
}

TEST(IpAddress, OneSubscriberHoldsAWholeIpv6Network) {
  EXPECT_EQ(subscriber_of(ip("2001:db8:0:1::1")), subscriber_of(ip("2001:db8:0:1:ffff::2")));
  EXPECT_NE(subscriber_of(ip("2001:db8:0:1::1")), subscriber_of(ip("2001:db8:0:2::1")));
  EXPECT_NE(subscriber_of(ip("192.0.2.1")), subscriber_of(ip("192.0.2.2")));
}

}  // namespace
}  // namespace fracas
