// Clients inside the test program: real connections, and ones that say whatever a test likes.
#pragma once

#include <functional>
#include <list>

#include "client/connection/connection.hpp"

namespace fracas {

// Players on one thread. They only run inside `until`.
class Players {
 public:
  explicit Players(const NetworkFolders& folders = {}) : network_(folders) {}

  Connection& dial(const std::string& address, LinkSettings settings = {.name = "Ada"},
                   const Identity& identity = Identity::throw_away());
  // Dials, and plays until the player is in or the link has ended.
  Connection& join(const std::string& address, LinkSettings settings = {.name = "Ada"},
                   const Identity& identity = Identity::throw_away());
  // As a client that crashes: without a word.
  void drop(const Connection& connection);

  // Plays until the condition holds. False if that takes past all patience.
  [[nodiscard]] bool until(const std::function<bool()>& condition);
  // Until this player has had a second's worth of new snapshots.
  [[nodiscard]] bool keeps_playing(const Connection& connection);

  Network& network() { return network_; }

 private:
  Network network_;
  std::list<Connection> connections_;
};

[[nodiscard]] bool is_playing(const Connection& connection);
// None unless the server has turned it away.
[[nodiscard]] std::optional<RefusalReason> refusal_of(const Connection& connection);

// An open stream to a server on loopback, on which nothing has been said. It reads only in `poll`.
class BareClient {
 public:
  explicit BareClient(std::uint16_t port);

  void send(std::string message);
  void say_hello(std::uint32_t version, const std::string& name);
  void poll();
  // Waits for the server to close the stream, and gives its refusal if it sent one.
  [[nodiscard]] std::optional<RefusalReason> await_end();

  bool closed() const { return closed_; }

 private:
  Loop loop_;
  std::shared_ptr<Stream> stream_;
  std::optional<RefusalReason> refusal_;
  bool closed_ = false;
};

[[nodiscard]] std::string chat_message(const std::string& text);

}  // namespace fracas
