#include "shared/base/files.hpp"

#include <cerrno>
#include <cstdio>
#include <memory>
#include <random>
#include <system_error>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace fracas {
namespace {

using OpenFile = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

}  // namespace

std::string last_system_error() { return std::generic_category().message(errno); }

Result<std::string> read_file(const std::filesystem::path& path, std::size_t limit) {
  std::error_code error;
  const auto size = std::filesystem::file_size(path, error);
  if (error) return fail("can't read {}: {}", path.string(), error.message());
  if (size > limit) return fail("{} has {} bytes, and the limit is {}", path.string(), size, limit);
  const OpenFile file{std::fopen(path.c_str(), "rbe"), std::fclose};
  std::string bytes(size, '\0');
  if (file) bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file.get()));
  if (!file || std::ferror(file.get()) != 0) {
    return fail("can't read {}: {}", path.string(), last_system_error());
  }
  return bytes;
}

Result<> write_file(const std::filesystem::path& path, std::string_view bytes, Readers readers) {
  const auto failure = [&](std::string_view cause) {
    return fail("can't write {}: {}", path.string(), cause);
  };
  std::error_code error;
  const std::filesystem::path target = weakly_canonical(absolute(path, error), error);
  if (!error) create_directories(target.parent_path(), error);
  if (error) return failure(error.message());
  const std::filesystem::file_status old = status(target, error);
  if (exists(old) && !is_regular_file(old)) return failure("it is not a regular file");

  // Not by mkstemp, which would overrule the umask.
  const std::string draft = fmt::format("{}.{:08x}", target.string(), std::random_device{}());
  const bool keeps_mode = exists(old) && readers == Readers::usual;
  const mode_t first_mode = keeps_mode || readers == Readers::owner ? 0600 : 0666;
  const int descriptor = open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, first_mode);
  if (descriptor < 0) return failure(last_system_error());
  const OpenFile file{fdopen(descriptor, "wb"), std::fclose};
  if (!file || (keeps_mode && fchmod(descriptor, static_cast<mode_t>(old.permissions())) != 0) ||
      std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size() ||
      std::fflush(file.get()) != 0 || fsync(descriptor) != 0 ||
      std::rename(draft.c_str(), target.c_str()) != 0) {
    const std::string cause = last_system_error();
    std::filesystem::remove(draft, error);
    return failure(cause);
  }
  sync_folder(target.parent_path());
  return {};
}

void sync_folder(const std::filesystem::path& folder) {
  const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor < 0) return;
  fsync(descriptor);
  close(descriptor);
}

}  // namespace fracas
