// From a typed address to an open stream, without ever blocking.
#pragma once

#include <deque>
#include <future>
#include <list>
#include <optional>
#include <vector>

#include "shared/transport/stream.hpp"

namespace fracas {

inline constexpr std::chrono::seconds time_to_connect{8};
// Longer, because a server that has answered may have a crowd to let in.
inline constexpr std::chrono::seconds time_to_shake_hands{20};

// Nothing has been sent on it. Its taker must set its events before the loop runs again.
struct OpenStream {
  std::shared_ptr<Stream> stream;
  PublicKey key;
  std::string preamble_reply;
};

// What is said on a new connection before TLS begins, as to a relay.
struct Preamble {
  std::string bytes;
  std::size_t reply_size = 0;
  std::function<Result<>(std::string_view reply)> check;  // the reply may have been cut short
};

// Tries all of a name's addresses, each a moment after the one before, and takes the first that
// answers: many networks promise IPv6 and don't deliver.
class Dial {
 public:
  Dial(Loop& loop, TlsContext tls, ServerAddress address, std::size_t largest_message, Instant now,
       std::optional<Preamble> preamble = {});
  Dial(const Dial&) = delete;
  Dial& operator=(const Dial&) = delete;

  // Call it after polling the loop, until it returns something.
  [[nodiscard]] std::optional<Result<OpenStream>> advance(Instant now);
  // Something has taken the connection.
  bool is_shaking_hands() const { return stream_ && !handshake_; }

 private:
  Result<> connect(Instant now);
  void try_next(Instant now);
  void send_preamble(TcpSocket socket);
  void shake_hands(TcpSocket socket);

  Loop& loop_;
  TlsContext tls_;
  ServerAddress address_;
  std::size_t largest_message_;
  Instant began_at_;
  std::optional<Preamble> preamble_;

  std::future<Result<std::vector<Address>>> lookup_;
  std::deque<Address> untried_;
  std::list<TcpSocket> attempts_;
  Instant next_attempt_at_;
  std::error_code connect_failure_;

  std::optional<TcpSocket> connected_;  // while it waits for the preamble's reply
  std::string preamble_reply_;
  std::shared_ptr<Stream> stream_;
  std::optional<Result<PublicKey>> handshake_;
};

}  // namespace fracas
