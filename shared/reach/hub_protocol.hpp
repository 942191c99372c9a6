// What goes to and from a hub outside TLS: the first bytes of a connection that is to be spliced,
// and the datagrams that open a path.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "shared/reach/invite.hpp"
#include "shared/transport/dial.hpp"

namespace fracas {

inline constexpr std::uint16_t default_hub_port = 7470;
inline constexpr std::uint32_t hub_protocol_version = 1;
inline constexpr std::size_t max_message_to_hub_bytes = 2048;
inline constexpr std::size_t max_message_from_hub_bytes = 1 << 20;
// Of a serialised `proto::ServerListing`, in a hub's list as on the local network.
inline constexpr std::size_t max_advertised_listing_bytes = 1000;

// HOST[:PORT], with the hub's port as the default.
[[nodiscard]] Result<ServerAddress> parse_hub_address(std::string_view text);

// ---- Connections ----

inline constexpr std::size_t preamble_bytes = 40;
// A connection that begins with any other byte speaks TLS.
inline constexpr char first_byte_of_preamble = 'F';

// A guest names the server that it wants. That server answers with the ticket of the call.
using SpliceRequest = std::variant<ServerId, Ticket>;

[[nodiscard]] std::string preamble_of(const SpliceRequest& request);
[[nodiscard]] std::optional<SpliceRequest> read_preamble(std::string_view bytes);

enum class CallVerdict : std::uint8_t { put_through = 1, no_such_server, busy };

// To a guest. The ticket claims its end of the relay.
[[nodiscard]] std::string reply_to_guest(CallVerdict verdict, const Ticket& ticket = {});
// For dialling a server through a hub. `ticket_in` reads the reply that it has accepted.
[[nodiscard]] Preamble call_through(const ServerAddress& hub, const ServerId& server);
[[nodiscard]] Ticket ticket_in(std::string_view reply);

// ---- Datagrams ----

// It begins as a sealed datagram of no connection would.
struct PathNote {
  enum class Kind : std::uint8_t {
    claim = 1,  // to the hub: this ticket's end of the relay is here
    answer,     // from the hub; the claim counted if it had this cookie
    punch,      // between a guest and a server, to open their routers
  };

  Kind kind = Kind::claim;
  Ticket ticket{};
  std::uint64_t cookie = 0;
  Address seen;  // in an answer: where the claim came from
};

// All have one size, so that no answer is larger than its claim.
inline constexpr std::size_t path_note_bytes = 51;

[[nodiscard]] std::string datagram_of(const PathNote& note);
[[nodiscard]] std::optional<PathNote> read_path_note(std::string_view datagram);

}  // namespace fracas
