#include "client/link/server_stream.hpp"

#include "proto/wire.pb.h"

namespace fracas {
namespace {

// A stream is given up when nothing at all has come for the first, or only datagrams for the
// second.
constexpr std::chrono::seconds longest_silence{5};
constexpr std::chrono::seconds longest_stall{10};

}  // namespace

void ServerStream::greet(const proto::ClientMessage& hello, Instant now) {
  phase_ = Phase::greeting;
  good_at_ = now;
  write(hello);
}

void ServerStream::open() {
  phase_ = Phase::open;
  messages_received_ = 0;
}

void ServerStream::send(const proto::ClientMessage& message) {
  if (is_open()) write(message);
}

void ServerStream::write(const proto::ClientMessage& message) {
  std::string bytes = message.SerializeAsString();
  stats_.bytes_up += bytes.size();
  outlet_.send_message(std::move(bytes));
}

void ServerStream::note_message(bool is_counted, Instant now) {
  contact_at_ = good_at_ = now;
  if (is_counted) ++messages_received_;
}

void ServerStream::note_messages_sent(std::uint32_t count, Instant now) {
  if (is_open() && static_cast<std::int32_t>(count - messages_received_) <= 0) good_at_ = now;
}

void ServerStream::excuse_silence(Duration time) {
  if (contact_at_) *contact_at_ += time;
  good_at_ += time;
}

bool ServerStream::seems_dead(Instant now, bool awaits_pack) const {
  if (phase_ == Phase::closed || now - good_at_ > longest_stall) return true;
  // A pack may wait its turn on a busy server.
  return is_open() && now - *contact_at_ > (awaits_pack ? longest_stall : longest_silence);
}

}  // namespace fracas
