#include "shared/platform/file.hpp"

#include <algorithm>
#include <cerrno>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace fracas {

Result<File> File::open(const std::filesystem::path& path, Use use) {
  const int access = use == Use::read ? O_RDONLY : O_RDWR | O_APPEND;
  // Without O_NONBLOCK, opening a pipe waits for its other end.
  return adopt(Descriptor{::open(path.c_str(), access | O_CLOEXEC | O_NONBLOCK)}, use);
}

Result<File> File::create(const std::filesystem::path& path, Readers readers) {
  constexpr int flags = O_RDWR | O_APPEND | O_CREAT | O_EXCL | O_CLOEXEC;
  return adopt(Descriptor{::open(path.c_str(), flags, readers == Readers::owner ? 0600 : 0666)},
               Use::append);
}

Result<File> File::adopt(Descriptor descriptor, Use use) {
  if (!descriptor) return fail({last_system_error()});
  struct flock lock{.l_type = F_WRLCK};
  if (use == Use::append && fcntl(descriptor.number(), F_OFD_SETLK, &lock) != 0 &&
      errno == EAGAIN) {
    return fail("another program is writing it");
  }
  struct stat status{};
  if (fstat(descriptor.number(), &status) != 0) return fail({last_system_error()});
  if (S_ISDIR(status.st_mode))
    return fail(explain(std::make_error_code(std::errc::is_a_directory)));
  if (!S_ISREG(status.st_mode)) return fail("it is not a regular file");
  File file;
  file.descriptor_ = std::move(descriptor);
  file.size_ = static_cast<std::uint64_t>(status.st_size);
  return file;
}

bool File::has_writer() const {
  struct flock lock{.l_type = F_RDLCK};
  return fcntl(descriptor_.number(), F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
}

Result<std::string> File::read(std::uint64_t offset, std::size_t count) const {
  std::string bytes(std::min<std::uint64_t>(count, size_ - std::min(offset, size_)), '\0');
  if (bytes.empty()) return bytes;
  const auto got =
      pread(descriptor_.number(), bytes.data(), bytes.size(), static_cast<off_t>(offset));
  if (got < 0) return fail({last_system_error()});
  bytes.resize(static_cast<std::size_t>(got));
  return bytes;
}

Result<> File::append(std::string_view bytes) {
  while (!bytes.empty()) {
    const auto written = write(descriptor_.number(), bytes.data(), bytes.size());
    if (written < 0) return fail({last_system_error()});
    bytes.remove_prefix(static_cast<std::size_t>(written));
    size_ += static_cast<std::size_t>(written);
  }
  return {};
}

Result<> File::sync() const {
  if (fdatasync(descriptor_.number()) != 0) return fail({last_system_error()});
  return {};
}

Result<std::optional<FileLock>> FileLock::take(const std::filesystem::path& path, IfHeld if_held) {
  std::error_code ignored;
  const int access = is_directory(path, ignored) ? O_RDONLY : O_RDWR | O_CREAT;
  FileLock lock;
  lock.descriptor_ = Descriptor{open(path.c_str(), access | O_CLOEXEC, 0600)};
  const int operation = if_held == IfHeld::wait ? LOCK_EX : LOCK_EX | LOCK_NB;
  if (lock.descriptor_ && flock(lock.descriptor_.number(), operation) == 0) return lock;
  if (errno == EWOULDBLOCK) return std::nullopt;
  return fail({last_system_error()});
}

void sync_folder(const std::filesystem::path& folder) {
  const Descriptor opened{open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)};
  if (opened) fsync(opened.number());
}

void leave_note(const std::filesystem::path& file, std::string_view text) {
  const Descriptor note{open(file.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600)};
  [[maybe_unused]] const auto written = write(note.number(), text.data(), text.size());
}

}  // namespace fracas
