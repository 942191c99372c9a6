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

enum class Readers { owner, everyone };

// A crash leaves the old file or the new one, never a part. Makes the folders that are missing.
[[nodiscard]] Result<> write_file(const std::filesystem::path& path, std::string_view bytes,
                                  Readers readers = Readers::everyone);

// The words for `errno`.
[[nodiscard]] std::string last_system_error();

}  // namespace fracas
