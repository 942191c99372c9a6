// Who is kept out: by identity, by address or range, or by both.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/ops/store/database.hpp"
#include "shared/transport/address.hpp"
#include "shared/wire/refusal.hpp"

namespace fracas {

using WallTime = std::chrono::sys_seconds;

[[nodiscard]] WallTime wall_time_now();

struct AddressRange {
  IpAddress first;
  int bits = 128;  // that all of its addresses share, counted as in IPv6

  bool operator==(const AddressRange&) const = default;
  bool contains(const IpAddress& address) const;
};

// An address, or one with a prefix length as in 192.0.2.0/24.
[[nodiscard]] std::optional<AddressRange> parse_address_range(std::string_view text);
[[nodiscard]] std::string to_string(const AddressRange& range);

struct Ban {
  std::int64_t id = 0;
  std::string name;      // that the player had
  std::string identity;  // in hexadecimal; empty for any
  std::optional<AddressRange> addresses;
  std::string reason;
  WallTime since;
  std::optional<WallTime> until;

  bool operator==(const Ban&) const = default;
};

[[nodiscard]] Result<> save_ban(Database& database, const Ban& ban);
[[nodiscard]] Result<> delete_ban(Database& database, std::int64_t id);
[[nodiscard]] Result<std::vector<Ban>> bans_in_force(Database& database, WallTime now);

// Of the bans that apply, the one that lasts longest.
[[nodiscard]] std::optional<Refusal> refusal_under(const std::vector<Ban>& bans,
                                                   std::string_view identity,
                                                   const IpAddress& address, WallTime now);

}  // namespace fracas
