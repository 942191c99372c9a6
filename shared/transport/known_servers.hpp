// The key that each server had when it was first met, as SSH keeps them: a file for each address.
#pragma once

#include <filesystem>

#include "shared/transport/address.hpp"
#include "shared/transport/key.hpp"

namespace fracas {

class KnownServers {
 public:
  enum class Pin { first_met, known, changed };

  explicit KnownServers(std::filesystem::path folder) : folder_(std::move(folder)) {}

  // A file that can't be read counts as a change, never as a first meeting. A throw-away key on
  // `loopback` is no change: it is a local match on a port that a server once had.
  [[nodiscard]] Pin check(const ServerAddress& address, const PublicKey& key, bool loopback) const;

  // Trusts this key from now on. For a throw-away key it forgets the address instead, because the
  // next server there will have another.
  [[nodiscard]] Result<> remember(const ServerAddress& address, const PublicKey& key) const;

  // For a program that can ask nobody: remembers a first key, and fails for a changed one.
  [[nodiscard]] Result<> insist_on(const ServerAddress& address, const PublicKey& key,
                                   bool loopback) const;

  std::filesystem::path file_of(const ServerAddress& address) const {
    return folder_ / host_and_port(address);
  }

 private:
  std::filesystem::path folder_;
};

// Where the user keeps them.
[[nodiscard]] std::filesystem::path known_servers_folder();

}  // namespace fracas
