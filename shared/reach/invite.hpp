// An invite: whom to expect, and every way to them. As text it is a link.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "shared/base/digest.hpp"
#include "shared/reach/link_text.hpp"
#include "shared/transport/address.hpp"

namespace fracas {

inline constexpr std::size_t most_addresses_in_invite = 8;

// Sixteen bytes that nobody can guess.
using Ticket = std::array<std::uint8_t, 16>;

struct ServerId {
  Digest key{};
  std::uint32_t instance = 0;  // tells apart the servers that share a key

  auto operator<=>(const ServerId&) const = default;
};

struct Invite {
  ServerId server;
  std::string room;              // empty for the server's first
  std::optional<Ticket> secret;  // one from a list has none
  std::vector<ServerAddress> addresses;
  std::optional<ServerAddress> hub;

  // Unless it has that one already, or as many as it may.
  void add(const ServerAddress& address);
  bool operator==(const Invite&) const = default;
};

// The secret of the links to one room, which opens no other. That of no room opens all.
[[nodiscard]] Ticket secret_for_room(const Digest& servers_secret, std::string_view room);

[[nodiscard]] std::string to_string(const Invite& invite);
[[nodiscard]] Result<Invite> parse_link(std::string_view text);

// Where a player wants to go.
using Destination = std::variant<ServerAddress, Invite>;

[[nodiscard]] Result<Destination> parse_destination(std::string_view text);
[[nodiscard]] std::string to_string(const Destination& destination);
[[nodiscard]] const std::string& room_of(const Destination& destination);
// Its bytes; empty if it has none.
[[nodiscard]] std::string secret_of(const Destination& destination);

}  // namespace fracas
