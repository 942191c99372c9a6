#include "server/ops/store/bans.hpp"

#include <algorithm>

#include "shared/base/numbers.hpp"

namespace fracas {
namespace {

constexpr int ipv6_bits = 128;
constexpr int ipv4_bits = 32;

IpAddress leading_bits(IpAddress address, int bits) {
  for (std::uint8_t& byte : address.bytes) {
    byte &= static_cast<std::uint8_t>(0xff00 >> std::clamp(bits, 0, 8));
    bits -= 8;
  }
  return {address.bytes};
}

}  // namespace

WallTime wall_time_now() {
  return std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
}

bool AddressRange::contains(const IpAddress& address) const {
  return leading_bits(address, bits) == first;
}

std::optional<AddressRange> parse_address_range(std::string_view text) {
  const std::size_t slash = text.find('/');
  const auto address = parse_ip_address(text.substr(0, slash));
  if (!address) return std::nullopt;
  const int most = address->is_v4() ? ipv4_bits : ipv6_bits;
  const auto length =
      slash == std::string_view::npos ? most : parse_number<int>(text.substr(slash + 1));
  if (!length || *length < 0 || *length > most) return std::nullopt;
  const int bits = ipv6_bits - most + *length;
  return AddressRange{leading_bits(*address, bits), bits};
}

std::string to_string(const AddressRange& range) {
  if (range.bits == ipv6_bits) return to_string(range.first);
  return fmt::format("{}/{}", to_string(range.first),
                     range.first.is_v4() ? range.bits - (ipv6_bits - ipv4_bits) : range.bits);
}

Result<> save_ban(Database& database, const Ban& ban) {
  return database.run(
      "INSERT INTO bans (name, identity, addresses, reason, since, until) "
      "VALUES (?, ?, ?, ?, ?, nullif(?, 0))",
      {ban.name, ban.identity, ban.addresses ? to_string(*ban.addresses) : "", ban.reason,
       ban.since.time_since_epoch().count(),
       ban.until.value_or(WallTime{}).time_since_epoch().count()});
}

Result<> delete_ban(Database& database, std::int64_t id) {
  return database.run("DELETE FROM bans WHERE id = ?", {id});
}

Result<std::vector<Ban>> bans_in_force(Database& database, WallTime now) {
  std::vector<Ban> bans;
  const auto read = [&](const SqlRow& row) {
    Ban& ban = bans.emplace_back(Ban{row.number(0), row.text(1), row.text(2),
                                     parse_address_range(row.text(3)), row.text(4),
                                     WallTime{std::chrono::seconds{row.number(5)}}});
    if (row.number(6) != 0) ban.until = WallTime{std::chrono::seconds{row.number(6)}};
  };
  return database
      .run(
          "SELECT id, name, identity, addresses, reason, since, until FROM bans "
          "WHERE until IS NULL OR until > ? ORDER BY id",
          {now.time_since_epoch().count()}, read)
      .map([&] { return std::move(bans); });
}

std::optional<Refusal> refusal_under(const std::vector<Ban>& bans, std::string_view identity,
                                     const IpAddress& address, WallTime now) {
  std::optional<Refusal> refusal;
  WallTime latest = now;
  for (const Ban& ban : bans) {
    const bool applies =
        ban.identity == identity || (ban.addresses && ban.addresses->contains(address));
    const WallTime end = ban.until.value_or(WallTime::max());
    if (!applies || end <= latest) continue;
    latest = end;
    refusal = {RefusalReason::banned, ban.reason, ban.until};
  }
  return refusal;
}

}  // namespace fracas
