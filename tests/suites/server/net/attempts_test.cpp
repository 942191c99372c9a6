#include "server/net/attempts.hpp"

#include <gtest/gtest.h>

#include "shared/platform/linux/socket_address.hpp"

namespace fracas {
namespace {

constexpr Instant dawn{std::chrono::hours{1}};

IpAddress numbered(std::uint32_t number) {
  return from_native(in_addr{htonl(0x0a000000 + number)});
}

int guesses_allowed(PasswordGuard& guard, const IpAddress& address, Instant now) {
  int count = 0;
  for (; count < 1000 && guard.may_try(address, now); ++count) guard.count_wrong(address, now);
  return count;
}

TEST(PasswordGuard, AddressGetsTenGuessesAMinuteAndItsNeighbourItsOwn) {
  PasswordGuard guard;
  EXPECT_EQ(guesses_allowed(guard, numbered(1), dawn), 10);
  EXPECT_EQ(guesses_allowed(guard, numbered(2), dawn), 10);
  EXPECT_EQ(guesses_allowed(guard, numbered(1), dawn + std::chrono::seconds{30}), 5);
}

TEST(PasswordGuard, Ipv6NetworkCountsAsOneAddress) {
  PasswordGuard guard;
  EXPECT_EQ(guesses_allowed(guard, *parse_ip_address("2001:db8::1"), dawn), 10);
  EXPECT_EQ(guesses_allowed(guard, *parse_ip_address("2001:db8::2"), dawn), 0);
}

TEST(PasswordGuard, ManyGuessersLeaveEachNewAddressOneTry) {
  PasswordGuard guard;
  for (std::uint32_t number = 0; number < 60; ++number)
    guesses_allowed(guard, numbered(number), dawn);
  EXPECT_EQ(guesses_allowed(guard, numbered(60), dawn), 1);
}

TEST(AddressRateLimiters, AddressesPastTheLimitShareOneUntilOthersAreForgotten) {
  AddressRateLimiters limiters;
  const Rate rate{1};
  constexpr auto most = static_cast<std::uint32_t>(most_remembered_addresses);
  for (std::uint32_t number = 0; number <= most; ++number)
    limiters.of(numbered(number), dawn).spend(rate, dawn);
  EXPECT_FALSE(limiters.of(numbered(most + 1), dawn).has_room(rate, dawn));

  const Instant later = dawn + std::chrono::minutes{2};
  limiters.of(numbered(most + 1), later).spend(rate, later);
  EXPECT_TRUE(limiters.of(numbered(most + 2), later).has_room(rate, later));
}

}  // namespace
}  // namespace fracas
