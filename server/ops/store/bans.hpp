// Who is kept out: by identity, by address or range, or by both.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/database/database.hpp"
#include "server/ops/store/store.hpp"
#include "shared/base/clock_text.hpp"
#include "shared/transport/address.hpp"
#include "shared/wire/refusal.hpp"

namespace fracas {

struct AddressRange {
  IpAddress first;
  int bits = 128;  // that all of its addresses share, counted as in IPv6

  bool operator==(const AddressRange&) const = default;
  bool contains(const IpAddress& address) const;
};

// An address, or one with a prefix length as in 192.0.2.0/24.
[[nodiscard]] std::optional<AddressRange> parse_address_range(std::string_view pasted);
[[nodiscard]] std::string to_string(const AddressRange& range);

struct Ban {
  std::int64_t id = 0;
  std::string name;      // that the player had
  std::string identity;  // in hexadecimal; empty for any
  std::optional<AddressRange> addresses;
  std::string reason;
  WallTime since;
  std::optional<WallTime> until;
  std::string room;  // empty for the whole server

  bool operator==(const Ban&) const = default;
};

// The bans in force. A change holds at once, whether or not the store can take it yet.
class BanList {
 public:
  [[nodiscard]] static Result<BanList> load(Store& store, WallTime now);

  [[nodiscard]] const std::vector<Ban>& in_force(WallTime now);
  void add(Ban ban);  // under the next id
  void lift(std::int64_t id);

 private:
  explicit BanList(Store& store) : store_(&store) {}

  Store* store_;
  std::vector<Ban> bans_;
  std::int64_t last_id_ = 0;
};

// Of the bans that apply, the one that lasts longest.
[[nodiscard]] std::optional<Refusal> refusal_under(const std::vector<Ban>& bans,
                                                   std::string_view identity,
                                                   const std::optional<IpAddress>& address,
                                                   std::string_view room, WallTime now);

}  // namespace fracas
