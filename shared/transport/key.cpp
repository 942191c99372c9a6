#include "shared/transport/key.hpp"

#include <array>
#include <cassert>

#include <openssl/pem.h>
#include <openssl/rand.h>

#include "shared/platform/files.hpp"

namespace fracas {
namespace {

constexpr std::size_t largest_key_file = 16 << 10;

using MemoryFile = std::unique_ptr<BIO, int (*)(BIO*)>;

EVP_PKEY* new_ed25519_key() {
  EVP_PKEY* key = EVP_PKEY_Q_keygen(nullptr, nullptr, "ED25519");
  assert(key);
  return key;
}

std::string to_pem(const EVP_PKEY* key) {
  const MemoryFile memory{BIO_new(BIO_s_mem()), BIO_free};
  PEM_write_bio_PrivateKey(memory.get(), key, nullptr, nullptr, 0, nullptr, nullptr);
  char* text = nullptr;
  const long size = BIO_get_mem_data(memory.get(), &text);
  return {text, static_cast<std::size_t>(size)};
}

EVP_PKEY* from_pem(const std::string& text) {
  const MemoryFile memory{BIO_new_mem_buf(text.data(), static_cast<int>(text.size())), BIO_free};
  const auto never_ask_for_a_passphrase = [](char*, int, int, void*) { return -1; };
  return PEM_read_bio_PrivateKey(memory.get(), nullptr, never_ask_for_a_passphrase, nullptr);
}

}  // namespace

Key::Key(EVP_PKEY* key, bool lasting) : key_(key, EVP_PKEY_free), lasting_(lasting) {}

Key Key::throw_away() { return {new_ed25519_key(), false}; }

Result<Key> Key::load_or_create(const std::filesystem::path& file) {
  std::error_code error;
  if (!std::filesystem::exists(file, error) && !error) {
    Key key{new_ed25519_key(), true};
    return key.save(file).map([&] { return key; });
  }
  const auto text = read_file(file, largest_key_file);
  if (!text) return fail(text.error());
  Key key{from_pem(*text), true};
  if (!fingerprint_of(key.native())) {
    return fail(
        "{} is not an Ed25519 private key in PEM form, without a passphrase; restore it, "
        "or remove it to get a new key",
        file.string());
  }
  return key;
}

Result<> Key::save(const std::filesystem::path& file) const {
  return write_file(file, to_pem(native()), Readers::owner);
}

Digest Key::fingerprint() const { return *fingerprint_of(native()); }

Result<Digest> fingerprint_of(const EVP_PKEY* key) {
  std::array<unsigned char, 32> raw{};
  std::size_t size = raw.size();
  if (!key || EVP_PKEY_get_id(key) != EVP_PKEY_ED25519 ||
      EVP_PKEY_get_raw_public_key(key, raw.data(), &size) != 1) {
    return fail("the other end has no Ed25519 key");
  }
  return sha256({reinterpret_cast<const char*>(raw.data()), size});
}

void fill_at_random(std::span<std::byte> bytes) {
  [[maybe_unused]] const int filled =
      RAND_bytes(reinterpret_cast<unsigned char*>(bytes.data()), static_cast<int>(bytes.size()));
  assert(filled == 1);
}

}  // namespace fracas
