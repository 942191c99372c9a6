#include "shared/log/file.hpp"

#include <algorithm>
#include <cerrno>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "shared/base/files.hpp"

namespace fracas::logfile {
namespace {

int flags_for(File::Use use) {
  if (use == File::Use::read) return O_RDONLY;
  return O_WRONLY | O_APPEND | (use == File::Use::create ? O_CREAT | O_EXCL : 0);
}

}  // namespace

Result<File> File::open(const std::filesystem::path& path, Use use) {
  // Without O_NONBLOCK, opening a pipe waits for its other end.
  File file{::open(path.c_str(), flags_for(use) | O_CLOEXEC | O_NONBLOCK, 0644)};
  if (file.descriptor_ < 0) return fail("{}", last_system_error());
  struct flock lock{.l_type = F_WRLCK};
  if (use != Use::read && fcntl(file.descriptor_, F_OFD_SETLK, &lock) != 0 && errno == EAGAIN) {
    return fail("another program is writing it");
  }
  struct stat status{};
  if (fstat(file.descriptor_, &status) != 0) return fail("{}", last_system_error());
  if (!S_ISREG(status.st_mode)) return fail("it is not a regular file");
  file.size_ = static_cast<std::uint64_t>(status.st_size);
  return file;
}

File& File::operator=(File&& other) noexcept {
  std::swap(descriptor_, other.descriptor_);
  size_ = other.size_;
  return *this;
}

File::~File() {
  if (descriptor_ >= 0) close(descriptor_);
}

bool File::has_writer() const {
  struct flock lock{.l_type = F_RDLCK};
  return fcntl(descriptor_, F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
}

std::string File::read(std::uint64_t offset, std::size_t count) const {
  if (offset >= size_) return {};
  std::string bytes(std::min<std::uint64_t>(count, size_ - offset), '\0');
  const auto got = pread(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(offset));
  bytes.resize(static_cast<std::size_t>(std::max<ssize_t>(got, 0)));
  return bytes;
}

Result<> File::append(std::string_view bytes) {
  while (!bytes.empty()) {
    const auto written = write(descriptor_, bytes.data(), bytes.size());
    if (written < 0) return fail("{}", last_system_error());
    size_ += static_cast<std::size_t>(written);
    bytes.remove_prefix(static_cast<std::size_t>(written));
  }
  return {};
}

Result<> File::sync() const {
  if (fdatasync(descriptor_) != 0) return fail("{}", last_system_error());
  return {};
}

}  // namespace fracas::logfile
