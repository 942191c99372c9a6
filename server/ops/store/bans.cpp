#include "server/ops/store/bans.hpp"

#include <algorithm>

#include "shared/base/numbers.hpp"
#include "shared/base/text.hpp"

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

bool AddressRange::contains(const IpAddress& address) const {
  return leading_bits(address, bits) == first;
}

std::optional<AddressRange> parse_address_range(std::string_view pasted) {
  const std::string text = as_typed(pasted);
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

Result<BanList> BanList::load(Store& store, WallTime now) {
  BanList list{store};
  const auto read_ban = [&](const SqlRow& row) {
    Ban& ban = list.bans_.emplace_back(
        Ban{row.number(0), row.text(1), row.text(2), parse_address_range(row.text(3)), row.text(4),
            WallTime{std::chrono::seconds{row.number(5)}}, std::nullopt, row.text(7)});
    if (row.number(6) != 0) ban.until = WallTime{std::chrono::seconds{row.number(6)}};
  };
  const auto read = [&](Database& database) {
    return database
        .run(
            "SELECT id, name, identity, addresses, reason, since, until, room FROM bans "
            "WHERE until IS NULL OR until > ? ORDER BY id",
            {now.time_since_epoch().count()}, read_ban)
        .and_then([&] {
          return database.run("SELECT seq FROM sqlite_sequence WHERE name = 'bans'", {},
                              [&](const SqlRow& row) { list.last_id_ = row.number(0); });
        });
  };
  return store.now(read).map([&] { return std::move(list); });
}

const std::vector<Ban>& BanList::in_force(WallTime now) {
  std::erase_if(bans_, [&](const Ban& ban) { return ban.until && *ban.until <= now; });
  return bans_;
}

void BanList::add(Ban ban) {
  ban.id = ++last_id_;
  bans_.push_back(ban);
  store_->later([ban](Database& database) {
    return database.run(
        "REPLACE INTO bans (id, name, identity, addresses, reason, since, until, room) "
        "VALUES (?, ?, ?, ?, ?, ?, nullif(?, 0), ?)",
        {ban.id, ban.name, ban.identity, ban.addresses ? to_string(*ban.addresses) : "", ban.reason,
         ban.since.time_since_epoch().count(),
         ban.until.value_or(WallTime{}).time_since_epoch().count(), ban.room});
  });
}

void BanList::lift(std::int64_t id) {
  std::erase_if(bans_, [&](const Ban& ban) { return ban.id == id; });
  store_->later(
      [id](Database& database) { return database.run("DELETE FROM bans WHERE id = ?", {id}); });
}

std::optional<Refusal> refusal_under(const std::vector<Ban>& bans, std::string_view identity,
                                     const std::optional<IpAddress>& address, std::string_view room,
                                     WallTime now) {
  std::optional<Refusal> refusal;
  WallTime latest = now;
  for (const Ban& ban : bans) {
    const bool applies =
        ban.identity == identity || (address && ban.addresses && ban.addresses->contains(*address));
    const WallTime end = ban.until.value_or(WallTime::max());
    if (!applies || (!ban.room.empty() && ban.room != room) || end <= latest) continue;
    latest = end;
    refusal = {ban.room.empty() ? RefusalReason::banned : RefusalReason::banned_from_room,
               ban.reason, ban.until};
  }
  return refusal;
}

}  // namespace fracas
