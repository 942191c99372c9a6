#include "client/link/socket/identity.hpp"

#include <algorithm>
#include <cerrno>
#include <numeric>
#include <vector>

#include <fcntl.h>
#include <sys/file.h>

#include "shared/base/files.hpp"
#include "shared/base/folders.hpp"

namespace fracas {
namespace {

// The key is 1.key. Window N locks N.lock while it runs, and N.name says who last played in it.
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

// Under a lock, or two first starts at once would each make a key.
Result<Key> user_key(const std::filesystem::path& folder) {
  const Descriptor lock{open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)};
  flock(lock.number(), LOCK_EX);
  return Key::load_or_create(window_file(folder, 0, "key"));
}

}  // namespace

Identity::Identity(const Key& key, std::uint32_t window, Descriptor lock)
    : fingerprint_(key.fingerprint()),
      tls_(TlsRole::client, key),
      window_(window),
      lock_(std::move(lock)) {}

Identity Identity::throw_away() { return {Key::throw_away(), 0, Descriptor{}}; }

Result<Identity> Identity::claim(const std::filesystem::path& folder, std::string_view name) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) return fail("can't make {}: {}", folder.string(), error.message());
  const auto key = user_key(folder);
  if (!key) return fail(key.error());
  for (const std::uint32_t window : windows_by_preference(folder, name)) {
    const auto lock_file = window_file(folder, window, "lock");
    Descriptor lock{open(lock_file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600)};
    if (!lock || flock(lock.number(), LOCK_EX | LOCK_NB) != 0) {
      if (errno == EWOULDBLOCK) continue;
      return fail("can't lock {}: {}", lock_file.string(), last_system_error());
    }
    // Only a hint, so a full disk needn't keep anyone from playing.
    std::ignore = write_file(window_file(folder, window, "name"), name, Readers::owner);
    return Identity{*key, window, std::move(lock)};
  }
  return fail("{} clients are running already, which is the limit", most_windows);
}

std::filesystem::path identities_folder() { return data_folder() / "identities"; }

}  // namespace fracas
