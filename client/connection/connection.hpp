// A link on real sockets: it dials, checks the server's key, and dials again when the stream is
// lost. No call waits for the network.
#pragma once

#include <memory>
#include <optional>
#include <random>

#include "client/connection/datagram_path.hpp"
#include "client/connection/identity.hpp"
#include "client/link/link.hpp"

namespace fracas {

// A failure of any kind ends the link, whose `ending` has the words. Going away keeps the player's
// place for the grace period; `link().leave()` before that frees it at once.
class Connection final : private LinkOutlet {
 public:
  // The destination's room replaces that of the settings. An invite's key takes the place of the
  // pin, and is not remembered.
  Connection(Network& network, const Identity& identity, Destination destination,
             LinkSettings settings);
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;

  // In place of `Link::update`: each frame, and at least 30 times a second.
  void update(Instant now, const Controls& controls);

  Link& link() { return link_; }
  const Link& link() const { return link_; }
  const Destination& destination() const { return destination_; }
  // For friends to follow, once it is in a room.
  [[nodiscard]] Invite invite() const;
  // Whether the snapshots come through a hub.
  [[nodiscard]] bool is_relayed() const;

  // Set while it waits for the player, because the server's key isn't the one that it had before.
  // That server has been sent neither name nor password.
  const std::optional<PublicKey>& changed_key() const { return changed_key_; }
  // What to tell the player about it, with the new fingerprint.
  [[nodiscard]] std::string explain_changed_key() const;
  void accept_changed_key();

  // Why the last attempt failed or the last stream closed; empty while a stream is up.
  const std::string& trouble() const { return trouble_; }

 private:
  void send_message(std::string message) override;
  void send_datagram(std::string_view datagram) override;

  void keep_connected();
  void wait_before_dialling();
  Result<> take(const Arrival& arrival);
  void receive(const std::string& message);
  Result<bool> trust(const OpenStream& answer);
  Result<> remember(const PublicKey& key);
  const ServerAddress& address() const { return std::get<ServerAddress>(destination_); }

  Network& network_;
  TlsContext tls_;
  Destination destination_;
  Link link_;
  Instant now_;

  std::optional<Digest> trusted_key_;
  std::optional<PublicKey> changed_key_;

  std::optional<Approach> dial_;
  Instant next_dial_at_;
  Duration pause_{};
  std::minstd_rand jitter_;
  std::optional<Instant> connected_at_;
  std::string trouble_;

  std::shared_ptr<Stream> stream_;
  DatagramPath datagrams_{network_};
};

}  // namespace fracas
