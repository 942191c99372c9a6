#include "client/connection/identity.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

#include "shared/platform/files.hpp"

namespace fracas {
namespace {

// Window N locks N.lock while it runs, and N.name says who last played in it.
std::filesystem::path window_file(const std::filesystem::path& folder, std::uint32_t window,
                                  std::string_view ending) {
  return folder / fmt::format("{}.{}", window + 1, ending);
}

std::vector<std::uint32_t> windows_by_preference(const std::filesystem::path& folder,
                                                 std::string_view name) {
  std::vector<std::uint32_t> windows(most_windows);
  std::iota(windows.begin(), windows.end(), 0);
  std::ranges::stable_partition(windows, [&](std::uint32_t window) {
    return read_file(window_file(folder, window, "name"), name.size()) == name;
  });
  return windows;
}

}  // namespace

Identity::Identity(const Key& key, std::uint32_t window, FileLock lock)
    : fingerprint_(key.fingerprint()),
      tls_(TlsRole::client, key),
      window_(window),
      lock_(std::move(lock)) {}

Identity Identity::throw_away() { return {Key::throw_away(), 0, {}}; }

Result<Identity> Identity::claim(const std::filesystem::path& folder, std::string_view name) {
  const auto key = user_key(folder);
  if (!key) return fail(key.error());
  for (const std::uint32_t window : windows_by_preference(folder, name)) {
    const auto lock_file = window_file(folder, window, "lock");
    auto lock = FileLock::take(lock_file, FileLock::IfHeld::give_up);
    if (!lock) return fail("can't lock {}: {}", lock_file.string(), lock.error().message);
    if (!*lock) continue;
    // Only a hint, so a full disk needn't keep anyone from playing.
    std::ignore = write_file(window_file(folder, window, "name"), name, Readers::owner);
    return Identity{*key, window, std::move(**lock)};
  }
  return fail("{} clients are running already, which is the limit", most_windows);
}

}  // namespace fracas
