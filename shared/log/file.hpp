// An open log file, which is read anywhere and written only at its end.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "shared/base/descriptor.hpp"

namespace fracas::logfile {

class File {
 public:
  enum class Use { read, append };

  // Refuses all but regular files. To write, it takes a lock that one writer at a time can hold.
  [[nodiscard]] static Result<File> open(const std::filesystem::path& path, Use use);
  [[nodiscard]] static Result<File> adopt(Descriptor descriptor, Use use);

  // When it was opened, and with what was appended through this.
  std::uint64_t size() const { return size_; }
  bool has_writer() const;

  // Fewer bytes than `count` at the file's end, or where the disk can't give them.
  std::string read(std::uint64_t offset, std::size_t count) const;

  // A failure may leave a part of `bytes` in the file.
  [[nodiscard]] Result<> append(std::string_view bytes);

  // Another thread may call this one during an `append`.
  [[nodiscard]] Result<> sync() const;

 private:
  File() = default;

  Descriptor descriptor_;
  std::uint64_t size_ = 0;
};

}  // namespace fracas::logfile
