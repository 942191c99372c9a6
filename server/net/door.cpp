#include "server/net/door.hpp"

#include <openssl/rand.h>

#include "shared/base/journal.hpp"
#include "shared/base/overloaded.hpp"

namespace fracas {
namespace {

// For a client to read our last words and close.
constexpr Duration time_to_leave = std::chrono::seconds{5};
constexpr Duration time_between_sweeps = std::chrono::milliseconds{250};
// Logs, the store and the rest need descriptors too.
constexpr std::size_t share_of_descriptors_in_percent = 75;
// Past this the door has fallen behind the rooms, and drops their snapshots unseen.
constexpr std::size_t most_letters_on_the_way = 65'536;

constexpr Rate message_rate{most_messages_in_five_seconds, std::chrono::seconds{5}};
constexpr std::size_t bytes_that_count_as_a_message = 128;

ConnectionId random_connection_id() {
  std::uint64_t number = 0;
  while (number == 0) RAND_bytes(reinterpret_cast<unsigned char*>(&number), sizeof number);
  return ConnectionId{number};
}

}  // namespace

Door::Door(const Key& key, const RoomList& rooms)
    : tls_(TlsRole::server, key),
      rooms_(rooms),
      most_streams_(raise_open_file_limit() / 100 * share_of_descriptors_in_percent),
      thread_([this] { loop_.run(); }) {}

Door::~Door() { loop_.stop(); }

void Door::run_and_wait(const Task& task) {
  const auto job = std::make_shared<std::packaged_task<void()>>(task);
  const std::future<void> done = job->get_future();
  loop_.post([job] { (*job)(); });
  done.wait();
}

void Door::open() {
  loop_.post(
      [this] { listener_.accept_each([this](TcpSocket socket) { welcome(std::move(socket)); }); });
}

void Door::bar() {
  run_and_wait([this] {
    listener_.close();
    while (const auto id = lobby_.due_by(Instant::max()))
      lose_stream(*id, {"the server is stopping"});
  });
}

void Door::wait_until_empty(Duration limit) {
  std::unique_lock lock{mutex_};
  changed_.wait_for(lock, limit,
                    [this] { return published_.connections + published_.handshakes == 0; });
}

void Door::set_policy(HostPolicy policy) {
  run_and_wait([&] { policy_ = std::move(policy); });
}

StreamFigures Door::figures() const {
  const std::scoped_lock lock{mutex_};
  return published_;
}

void Door::publish_figures() {
  counted_.handshakes = lobby_.size();
  const std::scoped_lock lock{mutex_};
  published_ = counted_;
  changed_.notify_all();
}

// ---- Before the hello ----

void Door::welcome(TcpSocket socket) {
  const Address address = socket.peer();
  if (may_shake_hands(address.ip, std::chrono::steady_clock::now())) {
    const ConnectionId id = random_connection_id();
    Stream::Events events{
        .opened = [this, id](const PublicKey& key) { guests_.at(id).identity = key.fingerprint; },
        .received = [this, id](std::string message) { receive(id, std::move(message)); },
        .sent = [this](std::size_t bytes) { counted_.sent.add(bytes); },
        .closed = [this, id](const Error& cause) { lose_stream(id, cause); }};
    guests_[id] = {address, Stream::open(loop_, std::move(socket), tls_, max_client_message_bytes,
                                         std::move(events))};
    wait_in_lobby(id, policy_.limits.handshake_time);
  } else {
    ++counted_.turned_away;
    journal_rarely(Severity::warning, {}, "turned {} away: too many handshakes from there",
                   to_string(address));
  }
  publish_figures();
}

bool Door::is_limited(const IpAddress& ip) const {
  return !policy_.limits.spare_loopback || !ip.is_loopback();
}

bool Door::may_shake_hands(const IpAddress& ip, Instant now) {
  const HostLimits& limits = policy_.limits;
  if (is_limited(ip)) {
    const Rate rate{limits.handshakes_per_address_per_minute};
    Allowance& allowance = handshakes_.of(ip, now);
    if (lobby_.count(ip) >= limits.handshakes_per_address || !allowance.has_room(rate, now))
      return false;
    allowance.spend(rate, now);
  }
  // A real client is through in a moment, so those who dawdle can't keep it out.
  while (lobby_.size() > 0 &&
         (lobby_.size() >= limits.handshakes || guests_.size() >= most_streams_)) {
    lose_stream(*lobby_.due_by(Instant::max()), {"it gave way to a newer connection"});
  }
  return true;
}

void Door::wait_in_lobby(ConnectionId id, Duration time) {
  lobby_.enter(id, guests_.at(id).address.ip, std::chrono::steady_clock::now() + time);
  if (!std::exchange(sweeping_, true)) sweep_lobby_soon();
}

void Door::sweep_lobby_soon() {
  loop_.after(time_between_sweeps, [this] {
    const Instant now = std::chrono::steady_clock::now();
    while (const auto id = lobby_.due_by(now)) lose_stream(*id, {"it took too long"});
    sweeping_ = lobby_.size() > 0;
    if (sweeping_) sweep_lobby_soon();
  });
}

// ---- From the client ----

void Door::receive(ConnectionId id, std::string message) {
  counted_.received.add(message.size());
  Guest& guest = guests_.at(id);
  if (!std::exchange(guest.greeted, true)) {
    greet(id, message);
  } else {
    const Instant now = std::chrono::steady_clock::now();
    const bool within_rate = guest.messages.has_room(message_rate, now);
    guest.messages.spend(message_rate, now, 1 + message.size() / bytes_that_count_as_a_message);
    if (!within_rate || !guest.room->post({id, ToRoom::Message{std::move(message)}})) {
      lose_stream(id, {"it sent more than the room takes"});
    }
  }
  publish_figures();
}

void Door::greet(ConnectionId id, const std::string& hello) {
  std::visit(
      Overloaded{[&](const Refusal& why) { refuse(id, why); },
                 [&](InfoRequest) {
                   guests_.at(id).stream->send(info_message(policy_.name, rooms_.statuses()));
                   see_off(id);
                 },
                 [&](JoinRequest&& request) { apply(id, std::move(request)); }},
      read_hello(hello));
}

void Door::apply(ConnectionId id, JoinRequest request) {
  Guest& guest = guests_.at(id);
  const IpAddress ip = guest.address.ip;
  auto room = request.room.empty() ? rooms_.first() : rooms_.find(request.room);
  const std::string& room_name = room ? room->name() : request.room;
  if (const auto why =
          policy_.admission ? policy_.admission(guest.identity, ip, room_name) : std::nullopt) {
    refuse(id, *why);
    return;
  }
  Applicant& applicant = request.applicant;
  applicant.connection = id;
  applicant.key.identity = guest.identity;
  applicant.address = guest.address;
  guest.stream->tls().export_secret(secret_label, applicant.secret);
  const bool over_limit =
      counted_.connections >= std::min(policy_.limits.connections, most_streams_) ||
      (is_limited(ip) && in_rooms_.count(ip) >= policy_.limits.connections_per_address);
  if (counted_.connections >= most_streams_) {
    journal_rarely(Severity::warning, {},
                   "the limit on open files allows only {} connections; raise it with ulimit -n or "
                   "LimitNOFILE",
                   most_streams_);
  }

  if (!room || !room->post({id, ToRoom::Application{std::move(applicant), over_limit}})) {
    refuse(id, no_such_room(rooms_.statuses()));
    return;
  }
  guest.room = std::move(room);
  lobby_.leave(id);
  in_rooms_.add(ip);
  ++counted_.connections;
}

// ---- From the rooms ----

void Door::deliver(std::vector<ToStream> letters) {
  if (letters_on_the_way_ > most_letters_on_the_way) {
    std::erase_if(letters, [](const ToStream& letter) {
      return std::holds_alternative<ToStream::Snapshot>(letter.content);
    });
  }
  letters_on_the_way_ += letters.size();
  loop_.post([this, letters = std::move(letters)] {
    for (const ToStream& letter : letters) carry_out(letter);
    // Only now, so that a client's messages of one tick leave in one packet.
    for (const ToStream& letter : letters) {
      const auto guest = guests_.find(letter.to);
      if (guest != guests_.end() && guest->second.stream) guest->second.stream->flush();
    }
    letters_on_the_way_ -= letters.size();
    publish_figures();
  });
}

void Door::carry_out(const ToStream& letter) {
  const auto guest = guests_.find(letter.to);
  if (guest == guests_.end() || !guest->second.room) return;
  Stream* stream = guest->second.stream.get();
  std::visit(Overloaded{[&](const ToStream::Message& message) {
                          if (stream) stream->send(message.bytes);
                        },
                        [&](const ToStream::Snapshot& snapshot) {
                          if (stream) stream->send_newest(snapshot.bytes);
                        },
                        [&](const Refusal& why) { refuse(letter.to, why); },
                        [&](ToStream::Close) { see_off(letter.to); }},
             letter.content);
}

// ---- Leaving ----

void Door::refuse(ConnectionId id, const Refusal& why) {
  const Guest& guest = guests_.at(id);
  ++counted_.refusals[why.reason];
  journal_rarely(Severity::info, {}, "refused {}: {}", to_string(guest.address),
                 label_of(why.reason));
  if (guest.stream) guest.stream->send(refusal_message(why));
  see_off(id);
}

// No room knows this connection any more.
void Door::see_off(ConnectionId id) {
  Guest& guest = guests_.at(id);
  if (std::exchange(guest.room, nullptr)) {
    in_rooms_.remove(guest.address.ip);
    --counted_.connections;
  }
  if (!guest.stream) {
    guests_.erase(id);
    return;
  }
  guest.stream->finish();
  wait_in_lobby(id, time_to_leave);
}

void Door::lose_stream(ConnectionId id, const Error& cause) {
  Guest& guest = guests_.at(id);
  guest.stream.reset();
  if (guest.room) {
    journal(Severity::debug, {.room = guest.room->name()}, "lost the stream of {}: {}",
            to_string(guest.address), cause.message);
    guest.room->post({id, ToRoom::StreamClosed{}});
    return;
  }
  if (!guest.greeted) {
    ++counted_.handshakes_failed;
    journal_rarely(Severity::info, {}, "no hello from {}: {}", to_string(guest.address),
                   cause.message);
  }
  lobby_.leave(id);
  guests_.erase(id);
  publish_figures();
}

}  // namespace fracas
