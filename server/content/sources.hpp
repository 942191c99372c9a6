// The files that a pack may draw on. All that it reads goes to clients, so it is kept to its own
// folders: a stranger's pack can't send them the operator's pictures.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

#include "shared/base/result.hpp"

namespace fracas {

// Of one map, tileset, image or sound; and of all that a pack reads.
inline constexpr std::size_t max_source_bytes = 64 << 20;
inline constexpr std::size_t max_total_source_bytes = 512 << 20;

// Where a path leads that was written in a file.
[[nodiscard]] std::filesystem::path path_from(const std::filesystem::path& file,
                                              std::string written);

class Sources {
 public:
  // Opens a folder and all below it to `read`.
  void allow(const std::filesystem::path& folder);

  [[nodiscard]] Result<std::string> read(const std::filesystem::path& file);

 private:
  std::vector<std::filesystem::path> folders_;
  std::size_t bytes_read_ = 0;
};

}  // namespace fracas
