// A link on real sockets: it dials, checks the server's key, and dials again when the stream is
// lost. No call waits for the network.
#pragma once

#include <memory>
#include <optional>
#include <random>

#include "client/connection/identity.hpp"
#include "client/connection/network.hpp"
#include "client/link/link.hpp"
#include "shared/transport/dial.hpp"

namespace fracas {

// A failure of any kind ends the link, whose `ending` has the words. Going away keeps the player's
// place for the grace period; `link().leave()` before that frees it at once.
class Connection final : private LinkOutlet {
 public:
  // The address's room replaces that of the settings. Give `server_key` when it is known, as for a
  // local match: then it takes the place of the pin, and is not remembered.
  Connection(Network& network, const Identity& identity, ServerAddress address,
             LinkSettings settings, std::optional<Digest> server_key = {});
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;

  // In place of `Link::update`: each frame, and at least 30 times a second.
  void update(Instant now, const Controls& controls);

  Link& link() { return link_; }
  const Link& link() const { return link_; }
  const ServerAddress& address() const { return address_; }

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
  Result<> take(const OpenStream& answer);
  Result<bool> trust(const OpenStream& answer);
  Result<> remember(const PublicKey& key);
  Result<> aim_datagrams(const Address& server);

  Network& network_;
  TlsContext tls_;
  ServerAddress address_;
  Link link_;
  Instant now_;

  std::optional<Digest> trusted_key_;
  std::optional<PublicKey> changed_key_;

  std::optional<Dial> dial_;
  Instant next_dial_at_;
  Duration pause_{};
  std::minstd_rand jitter_;
  std::optional<Instant> connected_at_;
  std::string trouble_;

  std::shared_ptr<Stream> stream_;
  std::optional<UdpSocket> udp_;
  AddressPair addresses_;
};

}  // namespace fracas
