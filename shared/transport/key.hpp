// The Ed25519 keys that servers and players are known by.
#pragma once

#include <filesystem>
#include <memory>
#include <span>

#include <openssl/types.h>

#include "shared/base/digest.hpp"
#include "shared/base/result.hpp"

namespace fracas {

// What the other end of a connection learns of a key.
struct PublicKey {
  Digest fingerprint{};
  bool lasting = false;  // kept in a file, and so worth remembering
};

class Key {
 public:
  // One that ends with the program.
  [[nodiscard]] static Key throw_away();
  // Reads a PEM file, or makes one that only its owner can read. A damaged file is never replaced,
  // since it may be the only copy.
  [[nodiscard]] static Result<Key> load_or_create(const std::filesystem::path& file);

  [[nodiscard]] Result<> save(const std::filesystem::path& file) const;
  Digest fingerprint() const;
  bool lasting() const { return lasting_; }
  EVP_PKEY* native() const { return key_.get(); }

 private:
  Key(EVP_PKEY* key, bool lasting);

  std::shared_ptr<EVP_PKEY> key_;
  bool lasting_;
};

// Bytes that nobody can guess.
void fill_at_random(std::span<std::byte> bytes);

template <typename Plain>
[[nodiscard]] Plain unguessable() {
  Plain value{};
  fill_at_random(std::as_writable_bytes(std::span{&value, 1}));
  return value;
}

// The SHA-256 of the 32 bytes of a public key. Fails for any other kind than Ed25519.
[[nodiscard]] Result<Digest> fingerprint_of(const EVP_PKEY* key);

}  // namespace fracas
