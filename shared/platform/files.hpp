// Whole files, read under a size limit and replaced all at once.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

#include "shared/platform/file_draft.hpp"

namespace fracas {

// Refuses all but regular files, so that a pipe or a device can't hang the reader.
[[nodiscard]] Result<std::string> read_file(const std::filesystem::path& path, std::size_t limit);

// By way of a `FileDraft`, so a crash leaves the old file or the new one, never a part.
[[nodiscard]] Result<> write_file(const std::filesystem::path& path, std::string_view bytes,
                                  Readers readers = Readers::usual);

// Tries it, with a file of that size which it removes again.
[[nodiscard]] Result<> check_writable(const std::filesystem::path& folder, std::size_t size);

// "can't read PATH: CAUSE", and the same for writing.
[[nodiscard]] tl::unexpected<Error> cannot_read(const std::filesystem::path& path,
                                                const Error& cause);
[[nodiscard]] tl::unexpected<Error> cannot_write(const std::filesystem::path& path,
                                                 const Error& cause);

}  // namespace fracas
