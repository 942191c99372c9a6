// Whole messages over TLS over TCP, for either end. All of it happens on the loop's thread.
#pragma once

#include <functional>
#include <memory>

#include "shared/platform/sockets.hpp"
#include "shared/transport/framing.hpp"
#include "shared/transport/loop.hpp"
#include "shared/transport/tls.hpp"

namespace fracas {

// Letting go of a stream closes it, with no further event; that is safe inside an event too.
class Stream : public std::enable_shared_from_this<Stream> {
 public:
  // Events come from the loop, never from inside a call to the stream.
  struct Events {
    std::function<void(const PublicKey& peer_key)> opened;
    std::function<void(std::string message)> received;
    // Optional, and the one that may come from inside a call: a message has left the queue.
    std::function<void(std::size_t bytes)> sent;
    std::function<void(const Error& cause)> closed;  // the last
  };

  // Starts the handshake on a connected socket.
  [[nodiscard]] static std::shared_ptr<Stream> open(Loop& loop, TcpSocket socket,
                                                    const TlsContext& context,
                                                    std::size_t largest_message, Events events);

  // For after `opened`. These only queue, as `MessageQueue` does, and a full queue closes the
  // stream.
  void send(std::span<const SharedBytes> messages);
  void send(const SharedBytes& message) { send(std::span{&message, 1}); }
  void send(std::string message) { send(std::make_shared<const std::string>(std::move(message))); }
  void send_newest(SharedBytes message);
  // Writes what the socket takes now, and the rest when it has room.
  void flush();

  // Sends what is queued and then an end, and drops all that comes in. `closed` follows when the
  // other end has closed too, since closing on unread bytes could destroy our last words.
  void finish();

  // Not from inside an event.
  void set_events(Events events) { events_ = std::move(events); }
  const TlsSession& tls() const { return tls_; }
  const Address& peer() const { return socket_.peer(); }
  Duration round_trip() const { return round_trip_of(socket_.native()); }

 private:
  enum class Phase { shaking_hands, open, finishing, closed };
  using Step = void (Stream::*)();

  Stream(Loop& loop, TcpSocket socket, const TlsContext& context, std::size_t largest_message,
         Events events);

  Task task(Step step);
  void wait(TlsSession::Need need, Step step);
  bool abandoned() const;
  void shake_hands();
  void read();
  void deliver(std::string_view bytes);
  void write();
  void close(const Error& cause);

  Loop& loop_;
  TcpSocket socket_;
  TlsSession tls_;
  Events events_;
  Phase phase_ = Phase::shaking_hands;
  MessageReader reader_;
  MessageQueue queue_;
  std::string record_;  // taken from the queue and not yet written
  bool waiting_to_write_ = false;
};

}  // namespace fracas
