#include "shared/reach/hub_protocol.hpp"

#include <bit>

#include "shared/reach/fields.hpp"

namespace fracas {
namespace {

constexpr std::string_view guest_tag = "FRG1";
constexpr std::string_view answer_tag = "FRA1";
constexpr std::string_view note_tag{"\0\0\0\0\0\0\0\0", 8};
constexpr std::size_t guest_reply_bytes = 1 + Ticket{}.size();

template <typename Plain>
void append(std::string& bytes, const Plain& value) {
  const auto raw = std::bit_cast<std::array<char, sizeof value>>(value);
  bytes.append(raw.begin(), raw.end());
}

// There must be enough bytes.
template <typename Plain>
Plain take(std::string_view& bytes) {
  std::array<char, sizeof(Plain)> raw{};
  bytes.remove_prefix(bytes.copy(raw.data(), raw.size()));
  return std::bit_cast<Plain>(raw);
}

}  // namespace

Result<ServerAddress> parse_hub_address(std::string_view text) {
  auto hub = parse_server_address(text, default_hub_port);
  if (hub && !hub->room.empty()) return fail("a hub is HOST[:PORT], with no room");
  return hub;
}

std::string preamble_of(const SpliceRequest& request) {
  const auto* server = std::get_if<ServerId>(&request);
  std::string bytes{server ? guest_tag : answer_tag};
  std::visit([&](const auto& value) { append(bytes, value); }, request);
  bytes.resize(preamble_bytes);
  return bytes;
}

std::optional<SpliceRequest> read_preamble(std::string_view bytes) {
  if (bytes.size() != preamble_bytes) return std::nullopt;
  std::string_view rest = bytes.substr(guest_tag.size());
  if (bytes.starts_with(guest_tag)) return take<ServerId>(rest);
  if (bytes.starts_with(answer_tag)) return take<Ticket>(rest);
  return std::nullopt;
}

std::string reply_to_guest(CallVerdict verdict, const Ticket& ticket) {
  return static_cast<char>(verdict) + bytes_of(ticket);
}

Preamble call_through(const ServerAddress& hub, const ServerId& server) {
  const auto check = [name = host_and_port(hub)](std::string_view reply) -> Result<> {
    switch (reply.size() == guest_reply_bytes ? take<CallVerdict>(reply) : CallVerdict{}) {
      case CallVerdict::put_through:
        return {};
      case CallVerdict::no_such_server:
        return fail("that game is over, or its host is not connected to the hub {}", name);
      case CallVerdict::busy:
        return fail("the hub {} takes no more guests for now, for that game or from here", name);
    }
    return fail("the hub {} didn't put the call through", name);
  };
  return {preamble_of(server), guest_reply_bytes, check};
}

Ticket ticket_in(std::string_view reply) { return array_of<Ticket>(reply.substr(1)).value(); }

std::string datagram_of(const PathNote& note) {
  std::string bytes{note_tag};
  append(bytes, note.kind);
  append(bytes, note.ticket);
  append(bytes, note.cookie);
  append(bytes, note.seen.ip.bytes);
  append(bytes, note.seen.port);
  return bytes;
}

std::optional<PathNote> read_path_note(std::string_view datagram) {
  if (datagram.size() != path_note_bytes || !datagram.starts_with(note_tag)) return std::nullopt;
  datagram.remove_prefix(note_tag.size());
  return PathNote{take<PathNote::Kind>(datagram),
                  take<Ticket>(datagram),
                  take<std::uint64_t>(datagram),
                  {{take<decltype(IpAddress::bytes)>(datagram)}, take<std::uint16_t>(datagram)}};
}

}  // namespace fracas
