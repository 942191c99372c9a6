#include "shared/log/file.hpp"

#include <algorithm>
#include <cerrno>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace fracas::logfile {

Result<File> File::open(const std::filesystem::path& path, Use use) {
  const int access = use == Use::read ? O_RDONLY : O_RDWR | O_APPEND;
  // Without O_NONBLOCK, opening a pipe waits for its other end.
  Descriptor descriptor{::open(path.c_str(), access | O_CLOEXEC | O_NONBLOCK)};
  if (!descriptor) return fail({last_system_error()});
  return adopt(std::move(descriptor), use);
}

Result<File> File::adopt(Descriptor descriptor, Use use) {
  struct flock lock{.l_type = F_WRLCK};
  if (use == Use::append && fcntl(descriptor.number(), F_OFD_SETLK, &lock) != 0 &&
      errno == EAGAIN) {
    return fail("another program is writing it");
  }
  struct stat status{};
  if (fstat(descriptor.number(), &status) != 0) return fail({last_system_error()});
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

std::string File::read(std::uint64_t offset, std::size_t count) const {
  if (offset >= size_) return {};
  std::string bytes(std::min<std::uint64_t>(count, size_ - offset), '\0');
  const auto got =
      pread(descriptor_.number(), bytes.data(), bytes.size(), static_cast<off_t>(offset));
  bytes.resize(static_cast<std::size_t>(std::max<ssize_t>(got, 0)));
  return bytes;
}

Result<> File::append(std::string_view bytes) {
  const std::size_t offered = bytes.size();
  auto written = descriptor_.write_all(bytes);
  size_ += offered - bytes.size();
  return written;
}

Result<> File::sync() const {
  if (fdatasync(descriptor_.number()) != 0) return fail({last_system_error()});
  return {};
}

}  // namespace fracas::logfile
