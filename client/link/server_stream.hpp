// A link's stream to its server, and whether anybody still seems to be at the other end.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "client/link/net_stats.hpp"

namespace fracas {

namespace proto {
class ClientMessage;
}

// To the server. The link calls these from within its own functions; they must not call it back.
class LinkOutlet {
 public:
  virtual ~LinkOutlet() = default;

  // A serialised `proto::ClientMessage`, without its framing.
  virtual void send_message(std::string message) = 0;
  virtual void send_datagram(std::string_view datagram) = 0;
};

class ServerStream {
 public:
  enum class Phase { closed, greeting, open };

  ServerStream(LinkOutlet& outlet, NetStats& stats) : outlet_(outlet), stats_(stats) {}

  Phase phase() const { return phase_; }
  bool is_open() const { return phase_ == Phase::open; }

  void greet(const proto::ClientMessage& hello, Instant now);
  // The welcome has come.
  void open();
  void close() { phase_ = Phase::closed; }
  // Does nothing unless it is open.
  void send(const proto::ClientMessage& message);

  // Snapshots count the messages that aren't datagrams, which shows a stream that has stalled.
  void note_message(bool is_counted, Instant now);
  void note_messages_sent(std::uint32_t count, Instant now);
  // Any sign of a server that has let us in, by UDP too.
  void note_contact(Instant now) { contact_at_ = now; }
  // Time in which the link could hear nothing is no silence of the server's.
  void excuse_silence(Duration time);

  const std::optional<Instant>& contact_at() const { return contact_at_; }
  bool seems_dead(Instant now, bool awaits_pack) const;

 private:
  void write(const proto::ClientMessage& message);

  LinkOutlet& outlet_;
  NetStats& stats_;
  Phase phase_ = Phase::closed;
  std::optional<Instant> contact_at_;
  Instant good_at_;  // when it began, last brought a message, or had none to bring
  std::uint32_t messages_received_ = 0;
};

}  // namespace fracas
