#include "shared/transport/user_key.hpp"

#include "shared/platform/file.hpp"
#include "shared/platform/folders.hpp"

namespace fracas {

std::filesystem::path identities_folder() { return data_folder() / "identities"; }

Result<Key> user_key(const std::filesystem::path& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) return fail("can't make {}: {}", folder.string(), error.message());
  // Or two first starts at once would each make a key.
  const auto lock = FileLock::take(folder, FileLock::IfHeld::wait);
  return Key::load_or_create(folder / "1.key");
}

}  // namespace fracas
