#include "shared/transport/tls.hpp"

#include <cassert>
#include <cerrno>

#include <openssl/err.h>
#include <openssl/ssl.h>

#include "shared/platform/files.hpp"
#include "shared/platform/signals.hpp"

namespace fracas {
namespace {

// Ours has about 250 bytes. A stranger's chain is parsed before anything is known about them.
constexpr long largest_certificate_chain = 2048;
constexpr long serial_of_lasting_key = 1;
constexpr long serial_of_throw_away_key = 2;

using Certificate = std::unique_ptr<X509, void (*)(X509*)>;

// It holds for all time, and says nothing about its owner.
Certificate self_signed(const Key& key) {
  Certificate certificate{X509_new(), X509_free};
  X509* fields = certificate.get();
  X509_NAME* name = X509_get_subject_name(fields);
  X509_NAME_add_entry_by_txt(name, "CN", MBSTRING_ASC,
                             reinterpret_cast<const unsigned char*>("fracas"), -1, -1, 0);
  X509_set_issuer_name(fields, name);
  ASN1_INTEGER_set(X509_get_serialNumber(fields),
                   key.lasting() ? serial_of_lasting_key : serial_of_throw_away_key);
  ASN1_TIME_set(X509_getm_notBefore(fields), 0);
  ASN1_TIME_set_string(X509_getm_notAfter(fields), "99991231235959Z");
  X509_set_pubkey(fields, key.native());
  X509_sign(fields, key.native(), nullptr);
  return certificate;
}

int check_pin(X509_STORE_CTX* chain, void* /*unused*/) {
  const auto* session =
      static_cast<SSL*>(X509_STORE_CTX_get_ex_data(chain, SSL_get_ex_data_X509_STORE_CTX_idx()));
  const auto* pin = static_cast<const Digest*>(SSL_get_app_data(session));
  if (!pin || fingerprint_of(X509_get0_pubkey(X509_STORE_CTX_get0_cert(chain))) == *pin) return 1;
  X509_STORE_CTX_set_error(chain, X509_V_ERR_CERT_REJECTED);
  return 0;
}

// OpenSSL reports through both, and leaves in them whatever was there.
void forget_old_errors() {
  ERR_clear_error();
  errno = 0;
}

}  // namespace

TlsContext::TlsContext(TlsRole role, const Key& key)
    : role_(role), context_(SSL_CTX_new(TLS_method()), SSL_CTX_free) {
  // OpenSSL writes to its socket in a way that raises a signal when the other end has gone.
  survive_failed_writes();

  SSL_CTX* context = context_.get();
  SSL_CTX_set_min_proto_version(context, TLS1_3_VERSION);
  SSL_CTX_set_ciphersuites(context, "TLS_AES_128_GCM_SHA256");
  SSL_CTX_set1_groups_list(context, "X25519");
  SSL_CTX_set1_sigalgs_list(context, "ed25519");
  SSL_CTX_set_num_tickets(context, 0);
  SSL_CTX_set_session_cache_mode(context, SSL_SESS_CACHE_OFF);
  SSL_CTX_set_max_cert_list(context, largest_certificate_chain);
  // Frames carry their lengths, so a cut-off stream can't pass for a whole one.
  SSL_CTX_set_options(context, SSL_OP_IGNORE_UNEXPECTED_EOF);
  SSL_CTX_set_mode(context, SSL_MODE_RELEASE_BUFFERS | SSL_MODE_NO_AUTO_CHAIN);
  // Else a peer that sends nothing but key updates would hold the thread inside one read.
  SSL_CTX_clear_mode(context, SSL_MODE_AUTO_RETRY);

  // No authority vouches for these certificates. The handshake still proves who holds the key.
  SSL_CTX_set_verify(context, SSL_VERIFY_PEER | SSL_VERIFY_FAIL_IF_NO_PEER_CERT, nullptr);
  SSL_CTX_set_cert_verify_callback(context, check_pin, nullptr);
  [[maybe_unused]] const int usable =
      SSL_CTX_use_cert_and_key(context, self_signed(key).get(), key.native(), nullptr, 1);
  assert(usable == 1);
}

TlsContext TlsContext::pinned_to(const Digest& fingerprint) const {
  TlsContext pinned = *this;
  pinned.pin_ = std::make_shared<Digest>(fingerprint);
  return pinned;
}

TlsSession::TlsSession(const TlsContext& context, int socket)
    : pin_(context.pin_), session_(SSL_new(context.context_.get()), SSL_free) {
  SSL_set_app_data(session_.get(), pin_.get());
  SSL_set_fd(session_.get(), socket);
  (context.role_ == TlsRole::server ? SSL_set_accept_state : SSL_set_connect_state)(session_.get());
}

Result<TlsSession::Progress> TlsSession::shake_hands() {
  forget_old_errors();
  return progress_of(SSL_do_handshake(session_.get()), 0);
}

Result<TlsSession::Progress> TlsSession::read(std::span<char> into) {
  forget_old_errors();
  std::size_t bytes = 0;
  const int returned = SSL_read_ex(session_.get(), into.data(), into.size(), &bytes);
  return progress_of(returned, bytes);
}

Result<TlsSession::Progress> TlsSession::write(std::string_view bytes) {
  forget_old_errors();
  std::size_t written = 0;
  const int returned = SSL_write_ex(session_.get(), bytes.data(), bytes.size(), &written);
  return progress_of(returned, written);
}

Result<TlsSession::Progress> TlsSession::progress_of(int returned, std::size_t bytes) const {
  switch (SSL_get_error(session_.get(), returned)) {
    case SSL_ERROR_NONE:
      return Progress{Need::nothing, bytes};
    case SSL_ERROR_WANT_READ:
      return Progress{Need::readable};
    case SSL_ERROR_WANT_WRITE:
      return Progress{Need::writable};
    case SSL_ERROR_SSL: {
      if (SSL_get_verify_result(session_.get()) == X509_V_ERR_CERT_REJECTED)
        return fail("what answers there has another key, so it is not that game");
      const char* reason = ERR_reason_error_string(ERR_peek_error());
      return fail("the other end doesn't speak Fracas (TLS: {})", reason ? reason : "error");
    }
    default:
      return fail("{}", errno == 0 ? "the other end closed the connection" : last_system_error());
  }
}

Result<PublicKey> TlsSession::peer_key() const {
  const X509* certificate = SSL_get0_peer_certificate(session_.get());
  const auto fingerprint = fingerprint_of(certificate ? X509_get0_pubkey(certificate) : nullptr);
  if (!fingerprint) return fail(fingerprint.error());
  const long serial = ASN1_INTEGER_get(X509_get0_serialNumber(certificate));
  return PublicKey{*fingerprint, serial != serial_of_throw_away_key};
}

void TlsSession::export_secret(std::string_view label, std::span<std::uint8_t> secret) const {
  [[maybe_unused]] const int exported = SSL_export_keying_material(
      session_.get(), secret.data(), secret.size(), label.data(), label.size(), nullptr, 0, 0);
  assert(exported == 1);
}

}  // namespace fracas
