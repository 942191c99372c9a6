#include "server/net/gateway.hpp"

#include <future>

#include "proto/wire.pb.h"
#include "shared/base/diagnostics.hpp"
#include "shared/base/overloaded.hpp"
#include "shared/platform/process.hpp"

namespace fracas {
namespace {

// For a client to read our last words and close.
constexpr Duration time_to_leave = std::chrono::seconds{5};
constexpr Duration time_for_a_command = std::chrono::minutes{2};
constexpr std::size_t slowest_reader_bytes_per_second = 16 << 10;
constexpr Duration time_between_sweeps = std::chrono::milliseconds{250};
// Logs, the store and the rest need descriptors too.
constexpr std::size_t share_of_descriptors_in_percent = 75;
// Past this the gateway has fallen behind the rooms, and drops their snapshots unseen.
constexpr std::size_t most_mail_on_the_way = 65'536;

constexpr Rate message_rate{most_messages_in_five_seconds, std::chrono::seconds{5}};
constexpr std::size_t bytes_that_count_as_a_message = 128;

}  // namespace

Gateway::Gateway(const Key& key, const RoomList& rooms)
    : key_(key),
      tls_(TlsRole::server, key),
      rooms_(rooms),
      most_streams_(raise_open_file_limit() / 100 * share_of_descriptors_in_percent),
      thread_([this] { loop_.run(); }) {}

Gateway::~Gateway() { loop_.stop(); }

void Gateway::run_and_wait(const Task& task) {
  const auto job = std::make_shared<std::packaged_task<void()>>(task);
  const std::future<void> done = job->get_future();
  loop_.post([job] { (*job)(); });
  done.wait();
}

void Gateway::open() {
  loop_.post([this] { accept_on(listener_, Entrance::port); });
}

void Gateway::bar() {
  run_and_wait([this] {
    listener_.close();
    router_listener_.reset();
    hub_.reset();
    while (const auto id = pending_.due_by(Instant::max()))
      lose_stream(*id, {"the server is stopping"});
  });
}

void Gateway::wait_until_empty(Duration limit) {
  std::unique_lock lock{mutex_};
  changed_.wait_for(lock, limit,
                    [this] { return published_.connections + published_.handshakes == 0; });
}

void Gateway::set_policy(HostPolicy policy) {
  run_and_wait([&] { policy_ = std::move(policy); });
}

StreamStats Gateway::stats() const {
  const std::scoped_lock lock{mutex_};
  return published_;
}

void Gateway::publish_stats() {
  counted_.handshakes = pending_.size();
  const std::scoped_lock lock{mutex_};
  published_ = counted_;
  changed_.notify_all();
}

// ---- The ways in ----

void Gateway::accept_on(TcpListener& listener, Entrance entrance) {
  listener.accept_each([this, entrance](TcpSocket socket) {
    const Address address = socket.peer();
    welcome(std::move(socket), entrance, address, random_connection_id());
  });
}

// A port of its own is the one sure way to tell who has come through the router.
Result<std::uint16_t> Gateway::open_port_for_router(const IpAddress& ip) {
  Result<std::uint16_t> port;
  run_and_wait([&] {
    if (!router_listener_) {
      if (const std::error_code error = router_listener_.emplace(loop_).listen({ip, 0})) {
        router_listener_.reset();
        port = fail("can't open a port for the router: {}", error.message());
        return;
      }
      accept_on(*router_listener_, Entrance::router);
    }
    port = router_listener_->local().port;
  });
  return port;
}

void Gateway::set_reach(const ReachPolicy& reach, Router& router) {
  run_and_wait([&] {
    if (std::exchange(reach_, reach).hub != reach.hub) {
      hub_.reset();
      as_hub_owner().report({});
      if (reach.hub) hub_.emplace(loop_, router, key_, *reach.hub, as_hub_owner());
    }
    if (hub_) hub_->set_listing(reach.is_listed, reach.listed_port);
  });
}

HubClient::Owner Gateway::as_hub_owner() {
  return {.welcome =
              [this](TcpSocket socket, const Address& guest, ConnectionId id) {
                if (id != ConnectionId::none && !peers_.contains(id))
                  welcome(std::move(socket), Entrance::hub, guest, id);
              },
          .has_guests = [this] { return hub_guests_ > 0; },
          .listing = [this] { return advertised_listing(policy_.name, rooms_.statuses()); },
          .report =
              [this](const HubStatus& status) {
                const std::scoped_lock lock{mutex_};
                hub_status_ = status;
              }};
}

HubStatus Gateway::hub_status() const {
  const std::scoped_lock lock{mutex_};
  return hub_status_;
}

// ---- Before the hello ----

void Gateway::welcome(TcpSocket socket, Entrance entrance, const Address& address,
                      ConnectionId id) {
  if (may_shake_hands(address.ip, std::chrono::steady_clock::now())) {
    Stream::Events events{
        .opened = [this, id](const PublicKey& key) { peers_.at(id).identity = key.fingerprint; },
        .received = [this, id](std::string message) { receive(id, std::move(message)); },
        .sent = [this](std::size_t bytes) { counted_.sent.add(bytes); },
        .closed = [this, id](const Error& cause) { lose_stream(id, cause); }};
    peers_[id] = {
        address,
        Stream::open(loop_, std::move(socket), tls_, max_client_message_bytes, std::move(events)),
        entrance};
    if (entrance == Entrance::hub) ++hub_guests_;
    keep_pending(id, policy_.limits.handshake_time);
  } else {
    ++counted_.turned_away;
    diagnostic_rarely(Severity::warning, {}, "turned {} away: too many handshakes from there",
                      to_string(address));
  }
  publish_stats();
}

bool Gateway::is_limited(const IpAddress& ip) const {
  return !policy_.limits.spare_loopback || !ip.is_loopback();
}

bool Gateway::may_shake_hands(const IpAddress& ip, Instant now) {
  const HostLimits& limits = policy_.limits;
  if (is_limited(ip)) {
    const Rate rate{limits.handshakes_per_address_per_minute};
    RateLimiter& limiter = handshakes_.of(ip, now);
    if (pending_.count(ip) >= limits.handshakes_per_address || !limiter.has_room(rate, now))
      return false;
    limiter.spend(rate, now);
  }
  // A real client is through in a moment, so those who dawdle can't keep it out.
  while (pending_.size() > 0 &&
         (pending_.size() >= limits.handshakes || peers_.size() >= most_streams_)) {
    lose_stream(*pending_.due_by(Instant::max()), {"it gave way to a newer connection"});
  }
  return true;
}

void Gateway::keep_pending(ConnectionId id, Duration time) {
  pending_.enter(id, peers_.at(id).address.ip, std::chrono::steady_clock::now() + time);
  if (!std::exchange(sweeping_, true)) sweep_pending_soon();
}

void Gateway::sweep_pending_soon() {
  loop_.after(time_between_sweeps, [this] {
    const Instant now = std::chrono::steady_clock::now();
    while (const auto id = pending_.due_by(now)) lose_stream(*id, {"it took too long"});
    sweeping_ = pending_.size() > 0;
    if (sweeping_) sweep_pending_soon();
  });
}

// ---- From the client ----

void Gateway::receive(ConnectionId id, std::string message) {
  counted_.received.add(message.size());
  Peer& peer = peers_.at(id);
  if (!std::exchange(peer.greeted, true)) {
    greet(id, message);
  } else if (const auto punch = peer.may_punch ? read_punch(message) : std::nullopt) {
    answer_punch(id, *punch);
  } else {
    const Instant now = std::chrono::steady_clock::now();
    const bool within_rate = peer.messages.has_room(message_rate, now);
    peer.messages.spend(message_rate, now, 1 + message.size() / bytes_that_count_as_a_message);
    if (!within_rate || !peer.room || !peer.room->post({id, ToRoom::Message{std::move(message)}})) {
      lose_stream(id, {"it sent more than the room takes"});
    }
  }
  publish_stats();
}

void Gateway::greet(ConnectionId id, const std::string& hello) {
  auto [wish, pass] = read_hello(hello);
  const auto* join = std::get_if<JoinRequest>(&wish);
  const Access access =
      access_under(reach_, peers_.at(id).entrance, pass, join ? &join->room : nullptr);
  if (access == Access::denied && !join && !std::holds_alternative<Refusal>(wish))
    wish = Refusal{RefusalReason::link_needed};
  std::visit(Overloaded{[&](const Refusal& why) { refuse(id, why); },
                        [&](InfoRequest) {
                          peers_.at(id).stream->send(info_message(policy_.name, rooms_.statuses()));
                          see_off(id);
                        },
                        [&](const CommandRequest& request) { take_command(id, request); },
                        [&](JoinRequest& request) { apply(id, std::move(request), access); }},
             wish);
}

void Gateway::apply(ConnectionId id, JoinRequest request, Access access) {
  Peer& peer = peers_.at(id);
  const IpAddress ip = peer.address.ip;
  auto room = request.room.empty() ? rooms_.first() : rooms_.find(request.room);
  const std::string& room_name = room ? room->name() : request.room;
  if (const auto why =
          policy_.admission ? policy_.admission(peer.identity, ip, room_name) : std::nullopt) {
    refuse(id, *why);
    return;
  }
  Applicant& applicant = request.applicant;
  applicant.connection = id;
  applicant.key.identity = peer.identity;
  applicant.address = peer.address;
  applicant.is_relayed = peer.entrance == Entrance::hub;
  peer.stream->tls().export_secret(secret_label, applicant.secret);
  const bool over_limit =
      counted_.connections >= std::min(policy_.limits.connections, most_streams_) ||
      (is_limited(ip) && in_rooms_.count(ip) >= policy_.limits.connections_per_address);
  if (counted_.connections >= most_streams_) {
    diagnostic_rarely(
        Severity::warning, {},
        "the limit on open files allows only {} connections; raise it with ulimit -n or "
        "LimitNOFILE",
        most_streams_);
  }

  std::optional<Refusal> unless_kept;
  if (over_limit)
    unless_kept = {RefusalReason::full,
                   "the server takes no more connections, in all or from your address"};
  // So a new link sends nobody away whose connection merely breaks.
  if (access == Access::denied) unless_kept = {RefusalReason::link_needed};

  if (!room || !room->post({id, ToRoom::Application{std::move(applicant), unless_kept}})) {
    refuse(id, access == Access::denied ? *unless_kept : no_such_room(rooms_.statuses()));
    return;
  }
  // Punching shows the server's address, which a list must not give away.
  peer.may_punch = peer.entrance == Entrance::hub && access == Access::invited;
  peer.room = std::move(room);
  pending_.leave(id);
  in_rooms_.add(ip);
  ++counted_.connections;
}

// Once, and only toward the address that the guest's stream comes from.
void Gateway::answer_punch(ConnectionId id, const Punch& guests) {
  Peer& asker = peers_.at(id);
  asker.may_punch = false;
  if (!hub_ || guests.address.ip != asker.address.ip) return;
  hub_->punch(guests, [this, id, ticket = guests.ticket](const Address& own) {
    const auto peer = peers_.find(id);
    if (peer == peers_.end() || !peer->second.stream) return;
    peer->second.stream->send(punch_message({own, ticket}));
    peer->second.stream->flush();
  });
}

// ---- Admin commands ----

void Gateway::take_command(ConnectionId id, const CommandRequest& request) {
  if (!policy_.commands) {
    refuse(id, {RefusalReason::bad_message, "this server takes no commands"});
    return;
  }
  Peer& peer = peers_.at(id);
  peer.lifeline = std::make_shared<bool>();
  keep_pending(id, time_for_a_command);
  const auto respond = [this, id, lifeline = std::weak_ptr{peer.lifeline}](const std::string& bytes,
                                                                           bool is_last) {
    loop_.post([this, id, bytes, is_last] { reply(id, bytes, is_last); });
    return !lifeline.expired();
  };
  policy_.commands({.identity = peer.identity, .address = peer.address.ip}, request.bytes, respond);
}

void Gateway::reply(ConnectionId id, const std::string& bytes, bool is_last) {
  const auto peer = peers_.find(id);
  if (peer == peers_.end()) return;
  peer->second.stream->send(reply_messages(bytes));
  if (is_last) {
    see_off(id, std::chrono::seconds{bytes.size() / slowest_reader_bytes_per_second});
  } else {
    // Only somebody who has a role gets more than one reply.
    pending_.leave(id);
    peer->second.stream->flush();
  }
  publish_stats();
}

// ---- From the rooms ----

void Gateway::deliver(std::vector<ToStream> batch) {
  if (mail_on_the_way_ > most_mail_on_the_way) {
    std::erase_if(batch, [](const ToStream& mail) {
      return std::holds_alternative<ToStream::Snapshot>(mail.content);
    });
  }
  mail_on_the_way_ += batch.size();
  loop_.post([this, batch = std::move(batch)] {
    for (const ToStream& mail : batch) carry_out(mail);
    // Only now, so that a client's messages of one tick leave in one packet.
    for (const ToStream& mail : batch) {
      const auto peer = peers_.find(mail.to);
      if (peer != peers_.end() && peer->second.stream) peer->second.stream->flush();
    }
    mail_on_the_way_ -= batch.size();
    publish_stats();
  });
}

void Gateway::carry_out(const ToStream& mail) {
  const auto peer = peers_.find(mail.to);
  if (peer == peers_.end() || !peer->second.room) return;
  Stream* stream = peer->second.stream.get();
  std::visit(Overloaded{[&](const ToStream::Message& message) {
                          if (stream) stream->send(message.bytes);
                        },
                        [&](const ToStream::Snapshot& snapshot) {
                          if (stream) stream->send_newest(snapshot.bytes);
                        },
                        [&](const Refusal& why) { refuse(mail.to, why); },
                        [&](ToStream::Close) { see_off(mail.to); }},
             mail.content);
}

// ---- Leaving ----

void Gateway::refuse(ConnectionId id, const Refusal& why) {
  const Peer& peer = peers_.at(id);
  ++counted_.refusals[why.reason];
  diagnostic_rarely(Severity::info, {}, "refused {}: {}", to_string(peer.address),
                    label_of(why.reason));
  if (peer.stream) peer.stream->send(refusal_message(why));
  see_off(id);
}

// No room knows this connection any more.
void Gateway::see_off(ConnectionId id, Duration time_to_read) {
  Peer& peer = peers_.at(id);
  if (std::exchange(peer.room, nullptr)) {
    in_rooms_.remove(peer.address.ip);
    --counted_.connections;
  }
  if (!peer.stream) {
    forget(id);
    return;
  }
  peer.stream->finish();
  keep_pending(id, time_to_leave + time_to_read);
}

void Gateway::lose_stream(ConnectionId id, const Error& cause) {
  Peer& peer = peers_.at(id);
  peer.stream.reset();
  if (peer.room) {
    diagnostic(Severity::debug, {.room = peer.room->name()}, "lost the stream of {}: {}",
               to_string(peer.address), cause.message);
    peer.room->post({id, ToRoom::StreamClosed{}});
    return;
  }
  if (!peer.greeted) {
    ++counted_.handshakes_failed;
    diagnostic_rarely(Severity::info, {}, "no hello from {}: {}", to_string(peer.address),
                      cause.message);
  }
  forget(id);
  publish_stats();
}

void Gateway::forget(ConnectionId id) {
  pending_.leave(id);
  if (peers_.extract(id).mapped().entrance == Entrance::hub) --hub_guests_;
}

}  // namespace fracas
