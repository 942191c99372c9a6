#include "shared/base/files.hpp"

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <system_error>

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
  std::error_code error;
  if (path.has_parent_path()) std::filesystem::create_directories(path.parent_path(), error);
  if (error) return fail("can't write {}: {}", path.string(), error.message());

  std::string draft = path.string() + ".XXXXXX";
  const OpenFile file{fdopen(mkstemp(draft.data()), "wb"), std::fclose};
  if (!file) return fail("can't write {}: {}", path.string(), last_system_error());
  const int descriptor = fileno(file.get());
  if (fchmod(descriptor, readers == Readers::owner ? 0600 : 0644) != 0 ||
      std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size() ||
      std::fflush(file.get()) != 0 || fsync(descriptor) != 0 ||
      std::rename(draft.c_str(), path.c_str()) != 0) {
    const std::string cause = last_system_error();
    std::filesystem::remove(draft, error);
    return fail("can't write {}: {}", path.string(), cause);
  }
  return {};
}

}  // namespace fracas
