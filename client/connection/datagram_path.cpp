#include "client/connection/datagram_path.hpp"

#include <utility>

namespace fracas {
namespace {

constexpr std::size_t most_datagrams_per_update = 256;
// Long enough for a challenge and the probes that end a fallback.
constexpr std::chrono::seconds time_to_try_a_path{2};

}  // namespace

// The socket is tied to no local address, so that it keeps working when the machine gets a new one.
Result<> DatagramPath::follow(const Arrival& arrival, bool may_punch) {
  const Address& peer = arrival.open.stream->peer();
  if (!socket_ || peer_ != peer) {
    const IpAddress any = peer.ip.is_v4() ? IpAddress::v4({}) : IpAddress{};
    const IpAddress loopback = peer.ip.is_v4() ? IpAddress::v4({127, 0, 0, 1}) : peer.ip;
    auto socket = UdpSocket::bind(Address{peer.ip.is_loopback() ? loopback : any, 0});
    if (!socket) return fail("can't open a UDP socket: {}", socket.error().message());
    socket_ = std::move(*socket);
    socket_->note_arrivals();  // or the wait for a frame would count as ping
    peer_ = peer;
    hole_.reset();
    uses_hole_ = false;
  }
  claim_.reset();
  punch_ticket_.reset();
  puncher_.reset();
  has_offered_punch_ = false;
  if (arrival.relay_end) claim_.emplace(*arrival.relay_end);
  if (arrival.relay_end && may_punch) punch_ticket_ = unguessable<Ticket>();
  return {};
}

// From any address: only the seal says who sent a datagram.
void DatagramPath::receive(const std::function<void(std::string_view, Instant)>& take) {
  if (!socket_) return;
  network_.reader.drain(*socket_, most_datagrams_per_update,
                        [&](const AddressPair& addresses, std::string_view bytes, Instant arrived) {
                          if (const auto note = read_path_note(bytes)) {
                            hear(*note, addresses.remote);
                          } else {
                            heard_from_ = addresses.remote;
                            take(bytes, arrived);
                          }
                        });
}

// The server's punch has got through both routers, so the way back is open too. Its challenge then
// moves the snapshots over, and they come by the relay until it has.
void DatagramPath::hear(const PathNote& note, const Address& from) {
  if (claim_ && from == peer_) claim_->hear(note);
  if (note.kind != PathNote::Kind::punch || note.ticket != punch_ticket_) return;
  punch_ticket_.reset();
  hole_ = from;
  uses_hole_ = true;
}

std::optional<std::string> DatagramPath::advance(Instant now, bool has_stream, bool is_failing) {
  if (!claim_) return std::nullopt;
  if (const auto claim = claim_->due(now)) send_to(peer_, *claim);
  if (const auto punch = puncher_ ? puncher_->due(now) : std::nullopt)
    send_to(puncher_->target(), *punch);
  if (hole_ && is_failing && now >= next_switch_at_) {
    // The relay ends with the stream.
    uses_hole_ = !uses_hole_ || !has_stream;
    next_switch_at_ = now + time_to_try_a_path;
  }
  if (!punch_ticket_ || !claim_->public_address() || std::exchange(has_offered_punch_, true))
    return std::nullopt;
  return punch_message({*claim_->public_address(), *punch_ticket_});
}

void DatagramPath::punch_toward(const Punch& servers) {
  if (has_offered_punch_ && !puncher_ && servers.address.ip.is_v4() == peer_.ip.is_v4())
    puncher_.emplace(servers);
}

void DatagramPath::send_to(const Address& address, std::string_view datagram) {
  if (!socket_) return;
  network_.writer.send(*socket_, {address}, datagram);
  network_.writer.flush();
}

}  // namespace fracas
