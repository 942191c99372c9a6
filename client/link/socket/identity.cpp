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

// Identity N is N.key. N.lock is locked while it is in use, and N.name says who last used it.
std::filesystem::path identity_file(const std::filesystem::path& folder, int number,
                                    std::string_view ending) {
  return folder / fmt::format("{}.{}", number, ending);
}

std::vector<int> numbers_by_preference(const std::filesystem::path& folder, std::string_view name) {
  std::vector<int> numbers(most_identities);
  std::iota(numbers.begin(), numbers.end(), 1);
  std::ranges::stable_partition(numbers, [&](int number) {
    return read_file(identity_file(folder, number, "name"), name.size()) == name;
  });
  return numbers;
}

}  // namespace

Identity::Identity(const Key& key, Descriptor lock)
    : fingerprint_(key.fingerprint()), tls_(TlsRole::client, key), lock_(std::move(lock)) {}

Identity Identity::throw_away() { return {Key::throw_away(), Descriptor{}}; }

Result<Identity> Identity::claim(const std::filesystem::path& folder, std::string_view name) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) return fail("can't make {}: {}", folder.string(), error.message());
  for (const int number : numbers_by_preference(folder, name)) {
    const auto lock_file = identity_file(folder, number, "lock");
    Descriptor lock{open(lock_file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600)};
    if (!lock || flock(lock.number(), LOCK_EX | LOCK_NB) != 0) {
      if (errno == EWOULDBLOCK) continue;
      return fail("can't lock {}: {}", lock_file.string(), last_system_error());
    }
    const auto key = Key::load_or_create(identity_file(folder, number, "key"));
    if (!key) return fail(key.error());
    // Only a hint, so a full disk needn't keep anyone from playing.
    std::ignore = write_file(identity_file(folder, number, "name"), name, Readers::owner);
    return Identity{*key, std::move(lock)};
  }
  return fail("{} clients are running already, which is the limit", most_identities);
}

std::filesystem::path identities_folder() { return data_folder() / "identities"; }

}  // namespace fracas
