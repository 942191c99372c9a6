// Open files and locks. Errors give the cause alone.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "shared/platform/descriptor.hpp"

namespace fracas {

// `usual` are those whom the umask allows.
enum class Readers { owner, usual };

// A regular file, which is read anywhere and written only at its end.
class File {
 public:
  enum class Use { read, append };

  // Refuses a pipe or a device, which could hang its reader. To write, it takes a lock that one
  // writer at a time can hold.
  [[nodiscard]] static Result<File> open(const std::filesystem::path& path, Use use);
  // For appending. Fails if the name is taken.
  [[nodiscard]] static Result<File> create(const std::filesystem::path& path, Readers readers);

  // When it was opened, and with what was appended through this.
  std::uint64_t size() const { return size_; }
  bool has_writer() const;

  // Fewer bytes than `count` at the file's end.
  [[nodiscard]] Result<std::string> read(std::uint64_t offset, std::size_t count) const;
  // A failure may leave a part of `bytes` in the file.
  [[nodiscard]] Result<> append(std::string_view bytes);
  // Another thread may call this one during an `append`.
  [[nodiscard]] Result<> sync() const;

 private:
  static Result<File> adopt(Descriptor descriptor, Use use);

  Descriptor descriptor_;
  std::uint64_t size_ = 0;
};

// On a folder, or on a file that is made if it is missing. The system lets go of it however the
// process ends.
class FileLock {
 public:
  enum class IfHeld { wait, give_up };

  // None if another holds it.
  [[nodiscard]] static Result<std::optional<FileLock>> take(const std::filesystem::path& path,
                                                            IfHeld if_held);

 private:
  Descriptor descriptor_;
};

// Makes a new name in the folder outlast a power cut, where the file system can.
void sync_folder(const std::filesystem::path& folder);

// Replaces a private file's contents as well as it can, and is safe in a signal handler.
void leave_note(const std::filesystem::path& file, std::string_view text);

}  // namespace fracas
