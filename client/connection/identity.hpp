// Who a player is to every server: a key, and no account.
#pragma once

#include <filesystem>
#include <string_view>

#include "shared/platform/file.hpp"
#include "shared/transport/tls.hpp"
#include "shared/transport/user_key.hpp"

namespace fracas {

// As many games as one user can run at once.
inline constexpr std::uint32_t most_windows = 64;

class Identity {
 public:
  // The user's one key, and a window's number that no running game holds, until this goes away. So
  // two windows are two players of one person, and a restarted game is the same player. Among
  // several numbers, it takes the one that last played under `name`.
  [[nodiscard]] static Result<Identity> claim(const std::filesystem::path& folder,
                                              std::string_view name);
  [[nodiscard]] static Identity throw_away();

  const Digest& fingerprint() const { return fingerprint_; }
  std::uint32_t window() const { return window_; }
  const TlsContext& tls() const { return tls_; }

 private:
  Identity(const Key& key, std::uint32_t window, FileLock lock);

  Digest fingerprint_;
  TlsContext tls_;
  std::uint32_t window_;
  FileLock lock_;
};

}  // namespace fracas
