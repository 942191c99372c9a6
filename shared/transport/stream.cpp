#include "shared/transport/stream.hpp"

#include <array>
#include <utility>

namespace fracas {
namespace {

// The most that one TLS record holds. A read of this size leaves nothing behind inside OpenSSL, so
// the socket alone tells whether there is more.
constexpr std::size_t record_bytes = 16 << 10;
// Then other streams get their turn.
constexpr int records_per_turn = 8;

using Need = TlsSession::Need;

}  // namespace

std::shared_ptr<Stream> Stream::open(Loop& loop, TcpSocket socket, const TlsContext& context,
                                     std::size_t largest_message, Events events) {
  std::shared_ptr<Stream> stream{
      new Stream{loop, std::move(socket), context, largest_message, std::move(events)}};
  loop.post(stream->task(&Stream::shake_hands));
  return stream;
}

Stream::Stream(Loop& loop, TcpSocket socket, const TlsContext& context, std::size_t largest_message,
               Events events)
    : loop_(loop),
      socket_(std::move(socket)),
      tls_(context, socket_.native()),
      events_(std::move(events)),
      reader_(largest_message) {}

Task Stream::task(Step step) {
  return [weak = weak_from_this(), step] {
    const auto self = weak.lock();
    if (self && self->phase_ != Phase::closed) (*self.*step)();
  };
}

void Stream::wait(Need need, Step step) {
  if (need == Need::writable) {
    socket_.when_writable(task(step));
  } else {
    socket_.when_readable(task(step));
  }
}

// Within a task, which holds the one reference that is left.
bool Stream::abandoned() const { return weak_from_this().use_count() == 1; }

void Stream::shake_hands() {
  const auto progress = tls_.shake_hands();
  if (!progress) {
    close(progress.error());
    return;
  }
  if (progress->need != Need::nothing) {
    wait(progress->need, &Stream::shake_hands);
    return;
  }
  const auto peer_key = tls_.peer_key();
  if (!peer_key) {
    close(peer_key.error());
    return;
  }
  phase_ = Phase::open;
  wait(Need::readable, &Stream::read);
  events_.opened(*peer_key);
}

void Stream::read() {
  std::array<char, record_bytes> record;
  Need need = Need::nothing;
  for (int turn = 0; turn < records_per_turn && need == Need::nothing; ++turn) {
    const auto progress = tls_.read(record);
    if (!progress) {
      close(progress.error());
      return;
    }
    need = progress->need;
    deliver({record.data(), progress->bytes});
    if (phase_ == Phase::closed || abandoned()) return;
  }
  wait(need, &Stream::read);
}

void Stream::deliver(std::string_view bytes) {
  while (!bytes.empty() && phase_ == Phase::open && !abandoned()) {
    auto message = reader_.take(bytes);
    if (!message) {
      close(message.error());
      return;
    }
    if (*message) events_.received(std::move(**message));
  }
}

void Stream::send(std::span<const SharedBytes> messages) {
  if (phase_ == Phase::open && !queue_.push(messages)) {
    close({"the other end has stopped reading"});
  }
}

void Stream::send_newest(SharedBytes message) {
  if (phase_ == Phase::open) queue_.push_newest(std::move(message));
}

void Stream::flush() {
  if (phase_ == Phase::open && !waiting_to_write_) write();
}

void Stream::finish() {
  if (phase_ != Phase::open) return;
  phase_ = Phase::finishing;
  if (!waiting_to_write_) write();
}

void Stream::write() {
  waiting_to_write_ = true;
  for (int turn = 0; turn < records_per_turn; ++turn) {
    if (record_.empty()) queue_.fill(record_, record_bytes, events_.sent);
    if (record_.empty()) {
      waiting_to_write_ = false;
      record_.shrink_to_fit();
      if (phase_ == Phase::finishing) socket_.finish_sending();
      return;
    }
    const auto progress = tls_.write(record_);
    // Reading finds the same fault, after any last words that the other end had for us.
    if (!progress) return;
    if (progress->need != Need::nothing) break;
    record_.clear();
  }
  wait(Need::writable, &Stream::write);
}

void Stream::close(const Error& cause) {
  phase_ = Phase::closed;
  loop_.post([weak = weak_from_this(), cause] {
    if (const auto self = weak.lock()) self->events_.closed(cause);
  });
}

}  // namespace fracas
