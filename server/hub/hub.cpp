#include "server/hub/hub.hpp"

#include "proto/parse.hpp"
#include "shared/base/diagnostics.hpp"

namespace fracas {
namespace {

using Clock = std::chrono::steady_clock;

SharedBytes hubs_refusal(const std::string& words) {
  proto::FromHub message;
  message.set_refusal(words);
  return share(message.SerializeAsString());
}

}  // namespace

Hub::Hub(Loop& loop, TcpListener& listener, UdpSocket socket, const Key& key,
         const HubLimits& limits, HubCounters& counters)
    : loop_(loop),
      limits_(limits),
      counters_(counters),
      tls_(TlsRole::server, key),
      relay_(std::move(socket), counters),
      list_(loop, key, registry_, listener.local(), counters) {
  listener.accept_each([this](TcpSocket accepted) { welcome(std::move(accepted)); });
  keep_sweeping();
}

void Hub::keep_sweeping() {
  constexpr std::chrono::milliseconds interval{250};
  const Instant now = Clock::now();
  while (const auto id = pending_.due_by(now)) drop(*id);
  counters_.handshakes = pending_.size();
  counters_.streams_served_at = now;
  loop_.after(interval, [this] { keep_sweeping(); });
}

void Hub::welcome(TcpSocket socket) {
  const Address address = socket.peer();
  if (limits_.counts(address.ip) && pending_.count(address.ip) >= limits_.handshakes_per_address) {
    ++counters_.refusals;
    return;
  }
  if (pending_.size() >= limits_.handshakes) drop(*pending_.due_by(Instant::max()));
  const ConnectionId id = random_connection_id();
  visitors_[id] = {address, std::move(socket)};
  pending_.enter(id, address.ip, Clock::now() + time_for_a_visitor);
  await_first_byte(id);
}

void Hub::await_first_byte(ConnectionId id) {
  visitors_.at(id).socket->when_readable([this, id] {
    Visitor& visitor = visitors_.at(id);
    char first = 0;
    const std::optional<std::size_t> count = visitor.socket->peek({&first, 1});
    if (count == 0U) {
      await_first_byte(id);
    } else if (first == first_byte_of_preamble) {
      visitor.socket->read_exactly(
          preamble_bytes, [this, id](const std::string& bytes) { take_preamble(id, bytes); });
    } else if (count && may_begin(visitor.address.ip)) {
      shake_hands(id);
    } else {
      drop(id);
    }
  });
}

bool Hub::may_begin(const IpAddress& ip) {
  const Instant now = Clock::now();
  if (!limits_.counts(ip) ||
      beginnings_.of(ip, now).take({limits_.handshakes_per_address_per_minute}, now))
    return true;
  ++counters_.refusals;
  diagnostic_rarely(Severity::warning, {}, "turned {} away: too many connections from there",
                    to_string(ip));
  return false;
}

void Hub::take_preamble(ConnectionId id, std::string_view bytes) {
  TcpSocket socket = std::move(*visitors_.at(id).socket);
  drop(id);
  const std::optional<SpliceRequest> request = read_preamble(bytes);
  if (!request) {
    ++counters_.refusals;
  } else if (const auto* call = std::get_if<Ticket>(&*request)) {
    if (!registry_.pick_up(*call, std::move(socket))) ++counters_.refusals;
  } else if (may_begin(socket.peer().ip)) {
    switchboard_.put_through(std::move(socket), std::get<ServerId>(*request));
  } else {
    std::ignore = socket.write_some(reply_to_guest(CallVerdict::busy));
  }
}

void Hub::shake_hands(ConnectionId id) {
  Visitor& visitor = visitors_.at(id);
  Stream::Events events{
      .opened = [&visitor](const PublicKey& key) { visitor.key = key.fingerprint; },
      .received = [this, id](const std::string& bytes) { receive(id, bytes); },
      .closed = [this, id](const Error& /*cause*/) { drop(id); }};
  visitor.stream = Stream::open(loop_, *std::exchange(visitor.socket, std::nullopt), tls_,
                                max_message_to_hub_bytes, std::move(events));
}

void Hub::receive(ConnectionId id, const std::string& bytes) {
  const Result<> obeyed = obey(id, bytes);
  if (obeyed) return;
  ++counters_.refusals;
  diagnostic_rarely(Severity::info, {}, "refused {}: {}", to_string(visitors_.at(id).address),
                    obeyed.error().message);
  see_off(id, hubs_refusal(obeyed.error().message));
}

Result<> Hub::obey(ConnectionId id, const std::string& bytes) {
  const Instant now = Clock::now();
  if (!visitors_.at(id).messages.take(registration_rate, now))
    return fail("it was sent too many messages");
  proto::ToHub message;
  if (!parse(bytes, message)) return fail("it can't read what it was sent");
  if (message.version() != hub_protocol_version) {
    return fail("it speaks version {} of the hubs' protocol, not {}", hub_protocol_version,
                message.version());
  }
  if (message.has_host()) return register_host(id, message.host());
  if (!message.has_list()) return fail("it doesn't know that request");
  see_off(id, list_.message(now));
  return {};
}

Result<> Hub::register_host(ConnectionId id, const proto::ToHub::Register& wish) {
  if (wish.listing().ByteSizeLong() > max_advertised_listing_bytes)
    return fail("a listing has at most {} bytes", max_advertised_listing_bytes);
  Visitor& visitor = visitors_.at(id);
  if (!visitor.server) {
    const ServerId server{visitor.key, wish.instance()};
    // Most likely its own stream from before a crash, or from before it got a new address.
    if (const auto older = hosts_.find(server); older != hosts_.end())
      see_off(older->second,
              hubs_refusal("another server has registered with the same key and store"));
    if (auto added = registry_.add(server, visitor.stream); !added) return added;
    visitor.server = server;
    hosts_[server] = id;
    pending_.leave(id);
  }
  list_.update(*visitor.server, visitor.address.ip, wish);
  return {};
}

void Hub::see_off(ConnectionId id, const SharedBytes& last_words) {
  Visitor& visitor = visitors_.at(id);
  unregister(visitor);
  visitor.stream->send(last_words);
  visitor.stream->finish();
  pending_.enter(id, visitor.address.ip, Clock::now() + time_for_a_visitor);
}

void Hub::unregister(Visitor& visitor) {
  const std::optional<ServerId> server = std::exchange(visitor.server, std::nullopt);
  if (!server) return;
  list_.remove(*server);
  registry_.remove(*server);
  hosts_.erase(*server);
}

void Hub::drop(ConnectionId id) {
  unregister(visitors_.at(id));
  pending_.leave(id);
  visitors_.erase(id);
}

}  // namespace fracas
