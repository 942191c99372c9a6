// TLS 1.3 on a socket that never blocks. Both ends prove that they hold a key; whether that key is
// to be trusted is for the caller to say.
//
// This is not `asio::ssl::stream`, which keeps four buffers of 17 kB for as long as a connection
// lasts. Over 1,000 connections that came to 79 kB of resident memory each, against 16 kB here,
// and a whole player takes about 40 kB.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "shared/transport/key.hpp"

namespace fracas {

enum class TlsRole { client, server };

// One end's settings, with a certificate made on the spot from its key.
class TlsContext {
 public:
  TlsContext(TlsRole role, const Key& key);

  // The same, for a client that breaks off before it shows its own key unless the server has this.
  [[nodiscard]] TlsContext pinned_to(const Digest& fingerprint) const;

 private:
  friend class TlsSession;

  TlsRole role_;
  std::shared_ptr<SSL_CTX> context_;
  std::shared_ptr<Digest> pin_;
};

class TlsSession {
 public:
  // What the socket must become before a call is worth repeating.
  enum class Need { nothing, readable, writable };

  struct Progress {
    Need need = Need::nothing;
    std::size_t bytes = 0;
  };

  TlsSession(const TlsContext& context, int socket);

  [[nodiscard]] Result<Progress> shake_hands();
  [[nodiscard]] Result<Progress> read(std::span<char> into);
  // Writes all or nothing. After nothing, the next call must bring the same bytes.
  [[nodiscard]] Result<Progress> write(std::string_view bytes);

  // The rest are for after the handshake.
  [[nodiscard]] Result<PublicKey> peer_key() const;
  // Secret bytes that both ends derive alike, different for each connection and label.
  void export_secret(std::string_view label, std::span<std::uint8_t> secret) const;

 private:
  Result<Progress> progress_of(int returned, std::size_t bytes) const;

  std::shared_ptr<Digest> pin_;
  std::unique_ptr<SSL, void (*)(SSL*)> session_;
};

}  // namespace fracas
