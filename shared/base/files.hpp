// Whole files, read under a size limit and replaced all at once.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

#include "shared/base/result.hpp"

namespace fracas {

// Refuses all but regular files, so that a pipe or a device can't hang the reader.
[[nodiscard]] Result<std::string> read_file(const std::filesystem::path& path, std::size_t limit);

// `usual` are those of the file that is replaced, or else those whom the umask allows.
enum class Readers { owner, usual };

// A crash leaves the old file or the new one, never a part. Makes the folders that are missing. A
// link to the file stays one, and nothing but a regular file is replaced.
[[nodiscard]] Result<> write_file(const std::filesystem::path& path, std::string_view bytes,
                                  Readers readers = Readers::usual);

// Makes a new name in the folder outlast a power cut, where the file system can.
void sync_folder(const std::filesystem::path& folder);

// The words for `errno`.
[[nodiscard]] std::string last_system_error();

}  // namespace fracas
