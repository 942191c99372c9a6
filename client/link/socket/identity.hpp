// Who a player is to every server: a key, and no account.
#pragma once

#include <filesystem>
#include <string_view>

#include "shared/base/descriptor.hpp"
#include "shared/transport/tls.hpp"

namespace fracas {

// As many clients as one user can run at once.
inline constexpr int most_identities = 64;

class Identity {
 public:
  // Takes one of the folder's identities that no running client holds, or makes another, and holds
  // it until this goes away. So two windows are two players, and a restarted client is the same
  // one. Among several, it takes the one that last played under `name`.
  [[nodiscard]] static Result<Identity> claim(const std::filesystem::path& folder,
                                              std::string_view name);
  [[nodiscard]] static Identity throw_away();

  const Digest& fingerprint() const { return fingerprint_; }
  const TlsContext& tls() const { return tls_; }

 private:
  Identity(const Key& key, Descriptor lock);

  Digest fingerprint_;
  TlsContext tls_;
  Descriptor lock_;
};

// Where the game keeps them.
[[nodiscard]] std::filesystem::path identities_folder();

}  // namespace fracas
